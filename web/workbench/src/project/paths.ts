// Names of a project's files. They have "/" between folders, and never lead out of the project.

export const baseName = (name: string): string => name.slice(name.lastIndexOf("/") + 1);
/** With its closing slash; empty at the top. */
export const folderOf = (name: string): string => name.slice(0, name.lastIndexOf("/") + 1);
export const stemOf = (name: string): string => name.replace(/\.[^./]*$/, "");
export const endingOf = (name: string): string => name.slice(stemOf(name).length).toLowerCase();

/** Without "." and "..". What would lead out of the project stays at its top. */
export function tidyPath(name: string): string {
  const parts: string[] = [];
  for (const part of name.split(/[/\\]/)) {
    if (part === "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/** The file that `experiment` means by `written`. */
export const namedBy = (experiment: string, written: string): string =>
  tidyPath(folderOf(experiment) + written);

/** How `experiment` must write `name`. */
export function seenFrom(experiment: string, name: string): string {
  const folder = folderOf(experiment);
  if (name.startsWith(folder)) return name.slice(folder.length);
  return `../${seenFrom(folder.slice(0, -1), name)}`;
}

/** Whether `name` is `place`, or lies in it. Letter case counts for nothing, as in the engine. */
export const isWithin = (name: string, place: string): boolean =>
  place === "" || `${name}/`.toLowerCase().startsWith(`${place}/`.toLowerCase());

export function foldersOf(names: Iterable<string>): string[] {
  const folders = [...names].map((name) => folderOf(name).slice(0, -1));
  return [...new Set(folders)].filter((folder) => folder !== "");
}

/** "words.csv", or else "words-2.csv" and so on: neither a file nor a folder among `taken`. */
export function unusedName(wanted: string, taken: readonly string[]): string {
  const stem = stemOf(wanted);
  for (let number = 1; ; ++number) {
    const name = number === 1 ? wanted : `${stem}-${number}${wanted.slice(stem.length)}`;
    if (!taken.some((other) => isWithin(other, name))) return name;
  }
}

/** A title as the name of a file or folder that every system and shell accepts. */
export const fileNameFor = (title: string): string =>
  title
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.slice(0, 12)
    .join("-") ?? "deltalab";
