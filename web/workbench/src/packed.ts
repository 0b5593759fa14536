// The large parts of the page lie in it gzipped, in base 64. build/page.ts puts them there.
export type Part = "app" | "fast" | "exact" | "licences";

export function unpack(part: Part): Promise<ArrayBuffer> {
  const letters = atob(document.getElementById(`packed-${part}`)?.textContent ?? "");
  const bytes = new Uint8Array(letters.length);
  for (let index = 0; index < bytes.length; ++index) bytes[index] = letters.charCodeAt(index);
  const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(inflated).arrayBuffer();
}
