// Files that the user picks or drops, with their folders.
import { Mistake } from "../engine/mistake.js";
import type { Files } from "../engine/questions.js";
import { endingOf, stemOf, tidyPath, unusedName } from "../project/paths.js";
import { requireRoom, unzipped } from "../project/zip.js";

export type Incoming = [name: string, file: File][];

export const picked = (files: File[]): Incoming =>
  files.map((file) => [file.webkitRelativePath || file.name, file]);

async function filesUnder(entry: FileSystemEntry): Promise<Incoming> {
  if (entry.isFile)
    return [
      [
        entry.fullPath,
        await new Promise((...ends) => (entry as FileSystemFileEntry).file(...ends)),
      ],
    ];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Incoming = [];
  // It gives a hundred at a time.
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (some.length === 0) return found;
    for (const inner of some) found.push(...(await filesUnder(inner)));
  }
}

/** It must be called within the drop's own event. */
export async function dropped({ items }: DataTransfer): Promise<Incoming> {
  const each = [...items].map(async (item): Promise<Incoming> => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return filesUnder(entry);
    return file ? [[file.name, file]] : [];
  });
  try {
    return (await Promise.all(each)).flat();
  } catch {
    throw new Mistake("the browser would not read that folder; add it with the button for folders");
  }
}

// What systems and spreadsheets leave beside users' files.
const isClutter = (name: string): boolean =>
  /(^|\/)(\.|~\$|__MACOSX\/|Thumbs\.db$|desktop\.ini$)/i.test(name);

/** The folder that has all of `names`, with its slash; empty if there is none. */
export function commonFolder(names: string[]): string {
  const folder = `${names[0]?.split("/")[0] ?? ""}/`;
  return names.every((name) => name.startsWith(folder)) ? folder : "";
}

async function contentsOf(name: string, file: File): Promise<[string, Uint8Array][]> {
  const bytes = new Uint8Array(
    await file.arrayBuffer().catch(() => {
      throw new Mistake(`${name} cannot be read; close it in other programs, and try again`);
    }),
  );
  if (name.includes("/") || endingOf(name) !== ".zip") return [[name, bytes]];
  const inner = [...(await unzipped(name, bytes))].filter(([entry]) => !isClutter(entry));
  const folder = commonFolder(inner.map(([entry]) => entry)) === "" ? `${stemOf(name)}/` : "";
  return inner.map(([entry, contents]) => [folder + entry, contents]);
}

/** A zip file that lies in no folder becomes one. */
export async function readIncoming(incoming: Incoming): Promise<Files> {
  const wanted = incoming
    .map(([name, file]) => [tidyPath(name), file] as const)
    .filter(([name]) => !isClutter(name));
  requireRoom(
    "these files",
    wanted.reduce((sum, [, file]) => sum + file.size, 0),
  );
  const files = new Map<string, Uint8Array>();
  // Each participant's folder may have a file of the same name.
  for (const [name, bytes] of (
    await Promise.all(wanted.map(([name, file]) => contentsOf(name, file)))
  ).flat())
    files.set(files.has(name) ? unusedName(name, [...files.keys()]) : name, bytes);
  if (files.size === 0) throw new Mistake("there are no files in that");
  return files;
}
