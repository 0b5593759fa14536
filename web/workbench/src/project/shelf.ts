// Projects in the store. Each has the key "heading/ID", and the rest of its own under "ID/".
import { signal } from "@preact/signals";
import type { Project, ProjectHeading } from "./project.js";
import { load, loadAll, save } from "./storage.js";

/** The latest first. */
export const shelf = signal<ProjectHeading[]>([]);

const headingKey = (id: string): string => `heading/${id}`;
const filePrefix = (id: string): string => `${id}/file/`;

export async function readShelf(): Promise<void> {
  const headings = await loadAll<ProjectHeading>("heading/");
  shelf.value = [...headings.values()].sort((a, b) => b.changed - a.changed);
}

export const loadHeading = (id: string): Promise<ProjectHeading | undefined> =>
  load(headingKey(id));

export async function loadProject(id: string): Promise<Project | undefined> {
  const heading = await loadHeading(id);
  if (!heading) return undefined;
  const stored = [...(await loadAll<Uint8Array>(filePrefix(id)))];
  const files = new Map(stored.map(([key, bytes]) => [key.slice(filePrefix(id).length), bytes]));
  return { ...heading, files };
}

/** Writes only the files that differ from those of `before`. */
export function saveProject({ files, ...heading }: Project, before?: Project): Promise<void> {
  const names = new Set([...files.keys(), ...(before?.files.keys() ?? [])]);
  const changed = [...names].filter((name) => files.get(name) !== before?.files.get(name));
  return save([
    [headingKey(heading.id), heading],
    ...changed.map((name): [string, unknown] => [filePrefix(heading.id) + name, files.get(name)]),
  ]);
}

/** Returns what undoes it. */
export async function deleteProject(id: string): Promise<() => Promise<void>> {
  const all = await loadAll<unknown>(`${id}/`);
  all.set(headingKey(id), await loadHeading(id));
  await save([...all.keys()].map((key) => [key, undefined]));
  await readShelf();
  return () => save([...all]).then(readShelf);
}
