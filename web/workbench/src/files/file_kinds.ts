import { endingOf } from "../project/paths.js";

export const isTable = (name: string): boolean =>
  [".csv", ".tsv", ".txt", ".dat", ".xlsx", ".json", ".jsonl"].includes(
    endingOf(name.replace(/\.gz$/i, "")),
  );

export const isDelimited = (name: string): boolean => [".csv", ".tsv"].includes(endingOf(name));

export function sizeText(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}
