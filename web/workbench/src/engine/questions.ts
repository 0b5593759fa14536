// What the engine can be asked, and its answers. The other side is web/binding/workbench.
import type { Request } from "../../../src/types.js";
import type { Page, ShownChart, ShownTable } from "../results/page_schema.js";

/** Contents by name. A name may have folders in it. */
export type Files = ReadonlyMap<string, Uint8Array>;

export interface Template {
  name: string;
  description: string;
  question: string;
  isStudy: boolean;
}

type Plain = string | number | boolean;

/** A key's declaration, as in `deltalab keys --json`, and what only a form needs. */
export interface Field {
  key: string;
  /** Empty unless it is among the few that matter first. */
  label: string;
  help: string;
  accepts: string[];
  choices: string[];
  /** What it accepts, in words. */
  values: string;
  /** What its value holds, as `Holds` in src/core/parameters.h has it. */
  holds: "other" | "rows" | "named lists" | "data column";
  /** The bundled files that suit it. */
  builtIn: string[];
  default: Plain | Plain[] | null;
  search: [number, number] | null;
  mistake: string;
}

export interface Form {
  family: string;
  familyTitle: string;
  canFit: boolean;
  models: { name: string; citation: string }[];
  fields: Field[];
}

export interface Unit {
  node: string;
  name: string;
  role: "bias" | "input" | "hidden" | "output" | "context";
  depth: number;
}

export interface Layout {
  /** By slot: the bias, the inputs, the nodes. */
  units: Unit[];
  phases: string[];
  /** That the present phase trains for. */
  sweeps: number;
  hasLesion: boolean;
  learningRate: number;
  momentum: number;
  testPatterns: number;
}

/** One pattern going through a network. Any of its texts may be empty. */
export interface SweepView {
  item: string;
  target: string;
  response: string;
  correct: number | null;
  /** By slot. */
  activations: number[];
  /** By output. */
  targets: (number | null)[];
}

/** It comes with the file "weights", of floats. */
export interface Frame {
  sweeps: number;
  curveSweeps: number[];
  curveErrors: number[];
  lostNodes: string[];
  last: SweepView | null;
}

export interface Trial {
  picture: string;
  /** Empty for an omission. */
  response: string;
  time: number | null;
  /** The picture's own word first, then its rivals. */
  inputs: { word: string; before: number; after: number }[];
}

/** As a phase's `model` and `lesion` tables. */
export type PhaseKeys = Record<string, Record<string, string | number>>;

/** For each question, its parts and its answer. */
interface Exchanges {
  catalogue: [object, { version: string; templates: Template[] }];
  /** The answer is in the files. */
  template: [{ name: string }, null];
  form: [{ experiment: string }, Form];
  check: [{ request: Request }, { inputs: string[]; understood: string[] }];
  table: [{ file: string; section: string; settings: object }, { rows: number; table: ShownTable }];
  /** Of the job that has just ended. */
  result: [object, { page: Page; inputs: string[]; settings: [string, string][] }];
  /** Makes the network that the rest are put to. The answer names the points of the sweep. */
  open: [{ experiment: string; point: number; participant: number; spareSeed: number }, string[]];
  /** It comes with the files "from" and "to": the slots of each connection, in 32 bits. */
  layout: [object, Layout];
  train: [{ sweeps: number; keys: PhaseKeys }, Frame];
  phase: [{ name: string }, Frame];
  lesion: [{ keys: PhaseKeys }, Frame];
  load: [{ file: string; text: string }, Frame];
  test: [{ pattern: number }, { error: number | null; accuracy: number | null; view: SweepView }];
  probe: [{ input: string }, SweepView];
  cluster: [object, ShownChart[]];
  weightFile: [object, string];
  words: [object, { sets: { name: string; words: string[] }[]; unit: string }];
  times: [object, (number | null)[]];
  name: [{ word: string }, Trial];
}

export type Topic = keyof Exchanges;
export type Question<T extends Topic = Topic> = { [K in T]: { ask: K } & Exchanges[K][0] }[T];
export type Answer<T extends Topic> = Exchanges[T][1];

export interface Remarks {
  findings: string[];
  warnings: string[];
  notes: string[];
}

export interface Reply<T> extends Remarks {
  answer: T;
  /** That the engine worked for. */
  milliseconds: number;
  files: Map<string, Uint8Array>;
}
