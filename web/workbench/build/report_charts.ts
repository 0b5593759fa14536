import { readFile, writeFile } from "node:fs/promises";

/** A report's scripts share their names as globals. This joins them as one module, in `file`. */
export async function writeReportCharts(file: string): Promise<void> {
  const scripts = ["rows", "lettering", "axes", "labels", "layers", "spec"].map((name) =>
    readFile(`src/page/web/${name}.js`, "utf8"),
  );
  const exports = "export { drawingOf, imageAddress, measureOf, parseChart };";
  await writeFile(file, [...(await Promise.all(scripts)), exports].join("\n"));
}
