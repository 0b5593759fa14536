import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";
import type { Part } from "../src/packed.js";

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" rx="7" fill="#17508f"/>
<text x="16" y="25" font-size="26" font-family="sans-serif" text-anchor="middle" fill="white">δ</text></svg>`;

/** The policy forbids every request, and every script but `loader` and what that unpacks. */
export function pageHtml(loader: string, parts: Record<Part, Uint8Array | string>): string {
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${createHash("sha256").update(loader).digest("base64")}' blob: 'wasm-unsafe-eval'`,
    "worker-src blob:",
    "img-src data: blob:",
    "style-src 'unsafe-inline'",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const packed = Object.entries(parts).map(
    ([name, contents]) =>
      `<script type="text/plain" id="packed-${name}">${gzipSync(contents, { level: 9 }).toString("base64")}</script>`,
  );
  return `<!doctype html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<title>deltalab</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(ICON)}">
${packed.join("\n")}
</head>
<body>
<p>deltalab is starting. If this stays, save the file to your computer and open it in a browser, with JavaScript on.</p>
<script>${loader}</script>
</body>
</html>
`;
}
