// Makes dist/deltalab.html from the WebAssembly build. scripts/workbench runs it, from the project's root.
import { createDelta } from "fossil-delta";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "vite";
import { engineFuses } from "../../src/fuses.js";
import { makeGallery } from "./gallery.js";
import { pageHtml } from "./page.js";
import type { ReportCharts } from "./pictures.js";
import { writeReportCharts } from "./report_charts.js";

const MOST_BYTES = 8_000_000;
const WORK = resolve("build-wasm/workbench");
const REPORT_CHARTS = `${WORK}/report_charts.mjs`;

const filesIn = async (folder: string): Promise<Buffer[]> =>
  Promise.all((await readdir(folder)).sort().map((name) => readFile(`${folder}/${name}`)));

/** As JSON. It means running every template and study, so it is kept until its sources change. */
async function gallery(engine: Buffer<ArrayBuffer>): Promise<string> {
  const sources = [
    engine,
    ...(await filesIn("web/workbench/starters")),
    ...(await filesIn("web/workbench/build")),
  ];
  const kept = `${WORK}/gallery-${createHash("sha256").update(Buffer.concat(sources)).digest("hex")}.json`;
  if (!existsSync(kept)) {
    const charts = (await import(
      /* @vite-ignore */ pathToFileURL(REPORT_CHARTS).href
    )) as ReportCharts;
    await writeFile(
      kept,
      JSON.stringify(
        await makeGallery({ module: await WebAssembly.compile(engine), charts, usedTitles: [] }),
      ),
    );
  }
  return readFile(kept, "utf8");
}

/** One script. The licences of the libraries in it are left in the folder NAME. */
async function bundle(
  name: string,
  entry: string,
  define: Record<string, string> = {},
): Promise<string> {
  const outDir = `${WORK}/${name}`;
  await build({
    configFile: false,
    logLevel: "warn",
    define,
    resolve: { alias: { "report-charts": REPORT_CHARTS } },
    build: {
      outDir,
      license: { fileName: "licences.md" },
      chunkSizeWarningLimit: Infinity,
      rolldownOptions: {
        input: `web/workbench/src/${entry}`,
        output: { format: "iife", entryFileNames: "script.js" },
      },
    },
  });
  return readFile(`${outDir}/script.js`, "utf8");
}

async function licences(): Promise<string> {
  const notices = (await readdir("build-wasm/notices"))
    .sort()
    .map((name) => `build-wasm/notices/${name}`);
  const files = ["LICENSE", "data/README.md", ...notices, `${WORK}/app/licences.md`];
  const texts = files.map(
    async (file) => `==== ${file.split("/").at(-1) ?? ""} ====\n\n${await readFile(file, "utf8")}`,
  );
  return (await Promise.all(texts)).join("\n\n");
}

await mkdir(WORK, { recursive: true });
await writeReportCharts(REPORT_CHARTS);
const fast = await readFile("build-wasm/package/fast.wasm");
const exact = await readFile("build-wasm/package/exact.wasm");
const app = await bundle("app", "main.tsx", {
  GALLERY: await gallery((await engineFuses()) ? fast : exact),
});
const difference = createDelta(new Uint8Array(fast), new Uint8Array(exact));
const html = pageHtml(await bundle("loader", "loader.ts"), {
  app,
  fast,
  exact: difference,
  licences: await licences(),
});
const size = Buffer.byteLength(html);
if (size > MOST_BYTES) throw new Error(`the page has ${size} bytes, and may have ${MOST_BYTES}`);
await mkdir("dist", { recursive: true });
await writeFile("dist/deltalab.html", html);
console.log(`Wrote dist/deltalab.html (${(size / 1e6).toFixed(2)} MB)`);
