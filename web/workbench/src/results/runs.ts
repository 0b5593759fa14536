// Finished runs. Each is stored with its project, and its archive apart from it.
import { signal } from "@preact/signals";
import * as v from "valibot";
import { Mistake } from "../engine/mistake.js";
import { current } from "../project/editing.js";
import { Study } from "../project/project.js";
import { load, loadAll, save } from "../project/storage.js";
import { Page } from "./page_schema.js";

const texts = v.array(v.string());

export const Run = v.object({
  id: v.pipe(v.string(), v.regex(/^\w+$/)),
  name: v.string(),
  job: v.picklist(["run", "fit", "design", "replicate"]),
  /** Milliseconds since 1970. */
  finished: v.number(),
  seconds: v.number(),
  findings: texts,
  warnings: texts,
  notes: texts,
  page: Page,
  /** Every key's value, and every input's checksum. */
  settings: v.array(v.tuple([v.string(), v.string()])),
  /** As the project had them. */
  main: v.string(),
  study: Study,
  revision: v.string(),
  /** In the archive, `folder` has the inputs and `resultFolder`, which has `resultFiles`. */
  folder: v.string(),
  resultFolder: v.string(),
  resultFiles: texts,
});
export type Run = v.InferOutput<typeof Run>;

/** Of the open project, the latest first. */
export const runs = signal<Run[]>([]);

const runKey = (project: string, id = ""): string => `${project}/run/${id}`;
const archiveKey = (project: string, id: string): string => `${project}/archive/${id}`;

export async function loadRuns(project: string): Promise<Run[]> {
  return [...(await loadAll<Run>(runKey(project))).values()].sort(
    (a, b) => b.finished - a.finished,
  );
}

export async function refreshRuns(): Promise<void> {
  const id = current.value?.id;
  const found = id === undefined ? [] : await loadRuns(id);
  if (current.value?.id === id) runs.value = found;
}

export async function loadArchive(project: string, run: Run): Promise<Uint8Array> {
  const archive = await load<Uint8Array>(archiveKey(project, run.id));
  if (!archive)
    throw new Mistake(`the browser no longer has the files of "${run.name}"; run it again`);
  return archive;
}

/** Without `archive`, the run keeps the one that it has. */
export async function keepRun(project: string, run: Run, archive?: Uint8Array): Promise<void> {
  const changes: [string, unknown][] = [[runKey(project, run.id), run]];
  if (archive) changes.push([archiveKey(project, run.id), archive]);
  await save(changes);
  await refreshRuns();
}

/** Returns what undoes it. */
export async function deleteRun(project: string, run: Run): Promise<() => Promise<void>> {
  const archive = await load<Uint8Array>(archiveKey(project, run.id));
  await save([
    [runKey(project, run.id), undefined],
    [archiveKey(project, run.id), undefined],
  ]);
  await refreshRuns();
  return () => keepRun(project, run, archive);
}
