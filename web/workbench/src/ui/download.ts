export function downloadAddress(name: string, address: string): void {
  Object.assign(document.createElement("a"), { href: address, download: name }).click();
}

/** As plain bytes, so that the browser saves them and never shows them. */
export function download(name: string, contents: Uint8Array | string): void {
  const KEPT_MILLISECONDS = 60_000;
  const address = URL.createObjectURL(
    new Blob([contents as BlobPart], { type: "application/octet-stream" }),
  );
  downloadAddress(name, address);
  setTimeout(() => URL.revokeObjectURL(address), KEPT_MILLISECONDS);
}
