export const bytesOf = (text: string): Uint8Array => new TextEncoder().encode(text);

/** Null unless it is text in UTF-8. The engine reads other files, but they cannot be edited here. */
export function textOf(bytes: Uint8Array | undefined): string | null {
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return text.includes("\0") ? null : text.replace(/\r\n?/g, "\n");
  } catch {
    return null;
  }
}
