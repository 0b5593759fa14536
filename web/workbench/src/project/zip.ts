// Both work off the page's thread.
import { unzip, zip, type Unzipped } from "fflate";
import { Mistake } from "../engine/mistake.js";
import type { Files } from "../engine/questions.js";
import { tidyPath } from "./paths.js";

/** Of a project's files, or of what one archive holds. */
export const MOST_BYTES = 500e6;

export function requireRoom(what: string, bytes: number): void {
  if (bytes <= MOST_BYTES) return;
  const size = `${Math.ceil(bytes / 1e6)} MB, and a browser can take ${MOST_BYTES / 1e6} MB`;
  throw new Mistake(`${what} would come to ${size}; use the deltalab program for this work`);
}

/** Archives among `files` are stored as they are. */
export function zipped(files: Files): Promise<Uint8Array> {
  const entries = [...files].map(([name, bytes]) => [
    name,
    [bytes, { level: name.endsWith(".zip") ? 0 : 6 }],
  ]);
  return new Promise((resolve, reject) => {
    zip(Object.fromEntries(entries) as Parameters<typeof zip>[0], (error, archive) =>
      error ? reject(error) : resolve(archive),
    );
  });
}

export async function unzipped(
  name: string,
  archive: Uint8Array,
  isWanted: (entry: string) => boolean = () => true,
): Promise<Files> {
  let total = 0;
  const filter = (entry: { name: string; originalSize: number }): boolean =>
    !entry.name.endsWith("/") &&
    isWanted(entry.name) &&
    (total += entry.originalSize) <= MOST_BYTES;
  const entries = await new Promise<Unzipped>((resolve, reject) => {
    unzip(archive, { filter }, (error, found) => (error ? reject(error) : resolve(found)));
  }).catch(() => {
    throw new Mistake(`${name}: this is not a whole zip file; save or download it again`);
  });
  requireRoom(name, total);
  return new Map(Object.entries(entries).map(([entry, bytes]) => [tidyPath(entry), bytes]));
}
