async function piped(
  bytes: Uint8Array,
  through: GenericTransformStream,
): Promise<Uint8Array<ArrayBuffer>> {
  const stream = new Blob([bytes as BlobPart]).stream().pipeThrough(through);
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

export const gzipped = (bytes: Uint8Array): Promise<Uint8Array> =>
  piped(bytes, new CompressionStream("gzip"));

/** From gzip in base 64. It rejects if either is damaged. */
export async function inflated(base64: string): Promise<Uint8Array<ArrayBuffer>> {
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length);
  for (let index = 0; index < bytes.length; ++index) bytes[index] = letters.charCodeAt(index);
  return piped(bytes, new DecompressionStream("gzip"));
}
