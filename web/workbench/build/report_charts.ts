import { readFile, writeFile } from "node:fs/promises";

/** A report's scripts share their names as globals. This joins them as one module, in `file`. */
export async function writeReportCharts(file: string): Promise<void> {
  const scripts = ["rows", "layers", "spec"].map((name) =>
    readFile(`src/page/web/${name}.js`, "utf8"),
  );
  const exports =
    "export { embedOptions, imageAddress, markRows, measureOf, parseChart, vegaLiteSpec };";
  await writeFile(
    file,
    ['import * as vega from "vega";', ...(await Promise.all(scripts)), exports].join("\n"),
  );
}
