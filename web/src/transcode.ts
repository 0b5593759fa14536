export interface Transcoded {
  /** Up to the first bytes that are no character. */
  text: string;
  isWhole: boolean;
}

function decode(bytes: Uint8Array, encoding: string, fatal: boolean): string {
  const decoder = new TextDecoder(encoding, { fatal, ignoreBOM: true });
  // Unless it streams, Node.js 20 reads windows-1252 as Latin-1.
  return decoder.decode(bytes, { stream: true }) + decoder.decode();
}

/** As src/formats/transcode.h. Null if there is no such encoding. */
export function transcode(bytes: Uint8Array, encoding: string): Transcoded | null {
  // Elsewhere "utf-16" means either order of bytes, as the file's mark says.
  const utf16 = bytes[0] === 0xfe && bytes[1] === 0xff ? "utf-16be" : "utf-16le";
  const label = /^utf-?16$/i.test(encoding) ? utf16 : encoding;
  try {
    return { text: decode(bytes, label, true), isWhole: true };
  } catch (error) {
    if (error instanceof RangeError) return null;
    return { text: decode(bytes, label, false).split("\uFFFD", 1).join(""), isWhole: false };
  }
}
