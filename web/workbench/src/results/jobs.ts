// Jobs that are under way, each on a worker of its own, or that have failed.
import { signal, type Signal } from "@preact/signals";
import { withEngine } from "../engine/client.js";
import { asMistake, type Mistake } from "../engine/mistake.js";
import { fileNameFor } from "../project/paths.js";
import { newId, type Project } from "../project/project.js";
import { placedIn, workFor, type JobKind } from "../project/requests.js";
import { keepRun, loadRuns } from "./runs.js";

export interface Progress {
  task: string;
  done: number;
  /** Of this task; null until it can be told. */
  secondsLeft: number | null;
}

export interface Job {
  id: string;
  kind: JobKind;
  /** As it was when the job began. */
  project: Project;
  progress: Signal<Progress>;
  failure: Signal<Mistake | null>;
  /** Ends it if need be, and takes it off the list. */
  dismiss: () => void;
}

export const JOB_WORDS = {
  run: { verb: "Run", noun: "Run" },
  fit: { verb: "Fit", noun: "Fit" },
  design: { verb: "Choose the words", noun: "Design" },
  replicate: { verb: "Replicate", noun: "Replication" },
};

export const jobs = signal<Job[]>([]);
/** The run that the results screen shows, and any that it is compared with. */
export const chosenRuns = signal<{ shown: string; compared: string }>({ shown: "", compared: "" });

function progressWatcher(progress: Signal<Progress>): (task: string, done: number) => void {
  const SETTLING_SECONDS = 2;
  let start = { at: 0, done: 0 };
  return (task, done) => {
    if (task !== progress.value.task || done < progress.value.done)
      start = { at: performance.now(), done };
    const seconds = (performance.now() - start.at) / 1000;
    const isKnown = seconds > SETTLING_SECONDS && done > start.done;
    progress.value = {
      task,
      done,
      secondsLeft: isKnown ? (seconds * (1 - done)) / (done - start.done) : null,
    };
  };
}

async function nextName({ kind, project }: Job): Promise<string> {
  const numbers = (await loadRuns(project.id)).map(({ name }) =>
    Number(/ (\d+)$/.exec(name)?.[1] ?? 0),
  );
  return `${JOB_WORDS[kind].noun} ${Math.max(numbers.length, ...numbers) + 1}`;
}

async function carryOut(job: Job, stopped: AbortSignal): Promise<void> {
  const { id, kind, project } = job;
  const began = performance.now();
  const { request, files } = await workFor(project, kind);
  const folder = fileNameFor(project.name);
  const watcher = progressWatcher(job.progress);
  const { archive, ...finished } = await withEngine(
    files,
    (engine) => engine.run({ request, folder }, watcher),
    stopped,
  );
  const timing = { finished: Date.now(), seconds: (performance.now() - began) / 1000 };
  const run = {
    id,
    name: await nextName(job),
    job: kind,
    main: project.main,
    study: project.study,
    revision: project.revision,
    folder,
    ...timing,
    ...finished,
  };
  await keepRun(project.id, run, archive);
}

export function startJob(project: Project, kind: JobKind): void {
  const stop = new AbortController();
  const job: Job = {
    id: newId(),
    kind,
    project,
    progress: signal({ task: "Reading the files", done: 0, secondsLeft: null }),
    failure: signal(null),
    dismiss() {
      stop.abort();
      jobs.value = jobs.value.filter((other) => other !== job);
    },
  };
  const isStale = (other: Job): boolean =>
    other.project.id === project.id && other.failure.value !== null;
  jobs.value = [job, ...jobs.value.filter((other) => !isStale(other))];
  chosenRuns.value = { shown: job.id, compared: "" };
  carryOut(job, stop.signal).then(job.dismiss, (error: unknown) => {
    if (!stop.signal.aborted) job.failure.value = placedIn(project, asMistake(error));
  });
}
