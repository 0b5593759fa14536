// The large parts of the page lie in it gzipped, in base 64. build/page.ts puts them there.
import { inflated } from "./gzip.js";

export type Part = "app" | "fast" | "exact" | "licences";

export const unpack = (part: Part): Promise<Uint8Array<ArrayBuffer>> =>
  inflated(document.getElementById(`packed-${part}`)?.textContent ?? "");
