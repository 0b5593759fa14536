// What becomes of incoming files.
import { signal } from "@preact/signals";
import { Mistake } from "../engine/mistake.js";
import type { Files } from "../engine/questions.js";
import { addressOf, goToFile, openNew } from "../navigation.js";
import { current, edit, setKey } from "../project/editing.js";
import { baseName, seenFrom } from "../project/paths.js";
import { likelyMain, newProject, settingsOf, type Project } from "../project/project.js";
import { importProject, MANIFEST } from "../project/project_file.js";
import type { Path } from "../project/toml.js";
import { requireRoom } from "../project/zip.js";
import { projectForTlearn } from "../start/tlearn_project.js";
import { tell } from "../ui/notice.js";
import { counted } from "../ui/wording.js";
import { commonFolder, readIncoming, type Incoming } from "./incoming.js";

/** Files that are no experiment, and go into the next one that is begun. */
export const waitingFiles = signal<Files>(new Map());

function outOfFolder(files: Files): { folder: string; inner: Files } {
  const folder = commonFolder([...files.keys()]);
  const inner = new Map([...files].map(([name, bytes]) => [name.slice(folder.length), bytes]));
  return { folder: folder.slice(0, -1), inner };
}

/** False if they are no project file. */
async function openProjectFile(files: Files): Promise<boolean> {
  const { inner } = outOfFolder(files);
  if (inner.has(MANIFEST)) location.hash = addressOf((await importProject(inner)).id);
  return inner.has(MANIFEST);
}

/** As a new project. */
export async function openIncoming(incoming: Incoming): Promise<void> {
  const files = await readIncoming(incoming);
  if (await openProjectFile(files)) return;
  const { folder, inner } = outOfFolder(files);
  const main = likelyMain(inner.keys());
  if (main !== undefined) return openNew(newProject(folder || baseName(main), inner, main));
  const network = projectForTlearn(inner);
  if (network) return openNew(network, "live");
  waitingFiles.value = files;
}

/** Null if another project has been opened while they were read. */
async function readForOpenProject(
  incoming: Incoming,
): Promise<{ project: Project; files: Files } | null> {
  const id = current.value?.id;
  const files = await readIncoming(incoming);
  const project = current.value;
  return project && project.id === id ? { project, files } : null;
}

/** A folder takes the place of its namesake, so that what was taken out of it is gone here too. */
function merged({ files: before, main }: Project, files: Files): Map<string, Uint8Array> {
  const folder = commonFolder([...files.keys()]);
  const isOutdated = (name: string): boolean =>
    folder !== "" && name.startsWith(folder) && name !== main;
  const all = new Map([...[...before].filter(([name]) => !isOutdated(name)), ...files]);
  requireRoom(
    "the project",
    [...all.values()].reduce((sum, bytes) => sum + bytes.length, 0),
  );
  const replaced = [...before.keys()].some(isOutdated)
    ? [folder]
    : [...files.keys()].filter((name) => before.has(name));
  const again =
    replaced.length > 0 ? ` This replaced ${replaced.slice(0, 5).join(", ")}; Undo goes back.` : "";
  tell(`Added ${counted(files.size, "file")}.${again}`);
  return all;
}

export async function addIncoming(incoming: Incoming): Promise<void> {
  const read = await readForOpenProject(incoming);
  if (!read || (await openProjectFile(read.files))) return;
  edit({ files: merged(read.project, read.files) });
  goToFile([...read.files.keys()][0] ?? "");
}

/** Adds them, and makes the first the norms or the data of the open study. */
export async function addIncomingForStudy(
  part: "norms" | "data",
  incoming: Incoming,
): Promise<void> {
  const { project, files } = (await readForOpenProject(incoming)) ?? {};
  if (!project || !files) return;
  const study = { ...project.study, [part]: [...files.keys()][0] ?? "" };
  edit({ files: merged(project, files), study });
}

/** Adds them, and has the key name them: as their folder if they came in one, or else as a list. */
export async function addIncomingForKey(path: Path, incoming: Incoming): Promise<void> {
  const { project, files } = (await readForOpenProject(incoming)) ?? {};
  if (!project || !files || (await openProjectFile(files))) return;
  if (!settingsOf(project)) throw new Mistake(`mend the mistake in ${project.main} first`);
  const names = [...files.keys()];
  const folder = commonFolder(names).slice(0, -1);
  const written = (folder ? [folder] : names).map((name) => seenFrom(project.main, name));
  setKey(path, written.length === 1 ? written[0] : written, merged(project, files));
}
