/** What an experiment file can hold. Null takes a key away. */
export type Value = string | number | boolean | null | readonly Value[] | Settings;

/** Keys as in docs/keys.md, nested or with dots: `{ "model.noise": 0.1 }`. */
export interface Settings {
  readonly [key: string]: Value;
}

/** The commands of the same names. Every file or folder is named as it is in `Files`. */
export type Request =
  | { job: "run"; experiment?: string; set?: Settings }
  | {
      job: "fit";
      experiment?: string;
      set?: Settings;
      data?: string | readonly string[];
      free?: readonly string[];
      freeByGroup?: readonly string[];
    }
  | { job: "design"; experiment?: string; set?: Settings }
  | { job: "cluster"; set: Settings }
  | { job: "replicate"; studies?: readonly string[]; set?: Settings; norms?: string; data?: string };

/** Contents by name. A name may have folders in it, as in "raw/p01.csv". */
export type Files = Readonly<Record<string, Uint8Array | string>>;

export interface Options {
  /** `done` runs from 0 to 1 within each task. */
  onProgress?: (task: string, done: number) => void;
  /** Stops the job, whose promise then rejects with the signal's reason. */
  signal?: AbortSignal;
}

export interface Result {
  /** The sentences that the command prints. */
  findings: string[];
  warnings: string[];
  /** What was dropped, merged or assumed. */
  notes: string[];
  /** The output folder, as it would be if it lay beside the request's files. */
  files: Map<string, Uint8Array>;
}

/** The user's mistake. Its message names the file, the line and the cause. */
export class InputError extends Error {
  override name = "InputError";
}
