// A project as one zip file: workbench.json, its files under files/, and its runs under runs/.
// docs/workbench.md gives the format. A file may come from anyone, so all of it is checked.
import * as v from "valibot";
import { Mistake } from "../engine/mistake.js";
import type { Files } from "../engine/questions.js";
import { LiveRecord, loadLiveRecord, saveLiveRecord } from "../live/record.js";
import { keepRun, loadArchive, loadRuns, Run } from "../results/runs.js";
import { download } from "../ui/download.js";
import { fileNameFor } from "./paths.js";
import { newId, Study, type Project } from "./project.js";
import { saveProject } from "./shelf.js";
import { bytesOf, textOf } from "./text.js";
import { zipped } from "./zip.js";

export const MANIFEST = "workbench.json";
const FILES = "files/";

const Manifest = v.object({
  format: v.literal(1),
  name: v.string(),
  main: v.string(),
  study: Study,
  revision: v.string(),
  runs: v.array(Run),
  live: v.optional(LiveRecord),
});

const archiveName = (index: number): string => `runs/${index + 1}.zip`;

/** JSON that must fit `schema`, and have format 1. */
export function readChecked<T>(
  schema: v.GenericSchema<unknown, T>,
  what: string,
  bytes?: Uint8Array,
): T {
  const json = v.safeParse(
    v.pipe(v.string(), v.parseJson(), v.looseObject({ format: v.number() })),
    textOf(bytes),
  );
  if (json.success && json.output.format > 1)
    throw new Mistake(
      `${what} has format ${json.output.format}; open it in a later version of deltalab`,
    );
  const checked = v.safeParse(schema, json.output);
  if (checked.success) return checked.output;
  const part = json.success ? v.getDotPath(checked.issues[0]) : null;
  throw new Mistake(`${what} is damaged${part ? ` at "${part}"` : ""}; get it again`);
}

export async function downloadProject(project: Project): Promise<void> {
  const { id, name, main, study, revision } = project;
  const runs = await loadRuns(id);
  const manifest = { format: 1, name, main, study, revision, runs, live: await loadLiveRecord(id) };
  const packed = new Map([[MANIFEST, bytesOf(JSON.stringify(manifest))]]);
  for (const [file, bytes] of project.files) packed.set(FILES + file, bytes);
  for (const [index, run] of runs.entries())
    packed.set(archiveName(index), await loadArchive(id, run));
  download(`${fileNameFor(name)}.deltalab.zip`, await zipped(packed));
}

/** Stores the contents of a project file as a new project. */
export async function importProject(packed: Files): Promise<Project> {
  const { name, main, study, revision, runs, live } = readChecked(
    Manifest,
    MANIFEST,
    packed.get(MANIFEST),
  );
  const entry = (file: string): Uint8Array => {
    const bytes = packed.get(file);
    if (!bytes) throw new Mistake(`the project file is damaged: it has no ${file}`);
    return bytes;
  };
  entry(FILES + main);
  const archives = runs.map((run, index) => [run, entry(archiveName(index))] as const);
  const own = [...packed].filter(([file]) => file.startsWith(FILES));
  const files = new Map(own.map(([file, bytes]) => [file.slice(FILES.length), bytes]));
  const project = { id: newId(), name, main, study, revision, changed: Date.now(), files };
  await saveProject(project);
  for (const [run, archive] of archives) await keepRun(project.id, run, archive);
  if (live) await saveLiveRecord(project.id, live);
  return project;
}
