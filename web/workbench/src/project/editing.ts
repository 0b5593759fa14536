// The open project. Every change is stored at once, and can be undone.
import { signal } from "@preact/signals";
import type { Files } from "../engine/questions.js";
import { mainText, newId, type Project } from "./project.js";
import { loadHeading, loadProject, saveProject } from "./shelf.js";
import { bytesOf } from "./text.js";
import { withValue } from "./toml_edits.js";
import type { Path, Value } from "./toml.js";

const MOST_UNDONE = 200;
const TYPING_MILLISECONDS = 1000;

export const current = signal<Project | null>(null);
export const past = signal<Project[]>([]);
export const future = signal<Project[]>([]);
let lastTyping = { file: "", at: 0 };

export function show(project: Project | null): void {
  current.value = project;
  past.value = future.value = [];
}

function replace(project: Project): void {
  const stamped = { ...project, changed: Date.now() };
  void saveProject(stamped, current.value ?? undefined);
  current.value = stamped;
}

/** Keystrokes in one file, `typedIn`, are undone together unless there is a pause between them. */
export function edit(change: Partial<Project>, typedIn = ""): void {
  const before = current.value;
  if (!before) return;
  const goesOn =
    typedIn !== "" &&
    typedIn === lastTyping.file &&
    Date.now() - lastTyping.at < TYPING_MILLISECONDS;
  lastTyping = { file: typedIn, at: Date.now() };
  if (!goesOn) past.value = [...past.value.slice(1 - MOST_UNDONE), before];
  future.value = [];
  replace({
    ...before,
    ...change,
    ...((change.files ?? change.main ?? change.study) && { revision: newId() }),
  });
}

function travel(from: typeof past, to: typeof past): void {
  const project = from.value.at(-1);
  if (!project || !current.value) return;
  from.value = from.value.slice(0, -1);
  to.value = [...to.value, current.value];
  lastTyping = { file: "", at: 0 };
  replace(project);
}

export const undo = (): void => travel(past, future);
export const redo = (): void => travel(future, past);

export function writeFile(name: string, text: string, isTyping = false): void {
  const files = new Map(current.value?.files).set(name, bytesOf(text));
  edit({ files }, isTyping ? name : "");
}

/** Sets a key of the main file. With `files`, the project gets those in the same step of undo. */
export function setKey(path: Path, value: Value | undefined, files?: Files): void {
  const project = current.value;
  if (!project) return;
  const before = mainText(project);
  const text = withValue(before, path, value);
  if (text === before && !files) return;
  edit({ files: new Map(files ?? project.files).set(project.main, bytesOf(text)) });
}

/** Takes up what another tab has done to the project, so that neither overwrites the other. */
export async function catchUp(): Promise<void> {
  const own = current.value;
  if (!own) return;
  const heading = await loadHeading(own.id);
  // It has been deleted, and the next change would store only a part of it.
  if (!heading) return saveProject(own);
  if (heading.changed <= own.changed) return;
  const stored = await loadProject(own.id);
  if (stored && current.value === own) show(stored);
}
