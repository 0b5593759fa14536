// The gallery's pictures are real results: a report's chart, small and without its axes.
import { parse, View } from "vega";
import { compile } from "vega-lite";
import type { Chart, Page } from "../src/results/page_schema.js";

export type ReportCharts = typeof import("report-charts");

const SIZE = { width: 250, height: 105 };
const MOST_ROWS = 700;

/** For variety, of the chart whose title is least often among `used`, to which it is added. Empty if none will do. */
export async function pictureOf(
  page: Page,
  { parseChart, markRows, vegaLiteSpec }: ReportCharts,
  used: string[],
): Promise<string> {
  const candidates = page.sections
    .flatMap(({ charts }) =>
      charts.map(({ json }) => ({ ...(parseChart(json) as Chart), ...SIZE })),
    )
    .map((chart) => ({ chart, rows: markRows(chart).rows.filter((row) => !row.panel) }))
    .filter(({ rows }) => rows.length > 2 && rows.length <= MOST_ROWS);
  const staleness = ({ chart, rows }: (typeof candidates)[number]): number =>
    used.filter((title) => title === chart.title).length + (rows.length > 4 ? 0 : 1.5);
  const [chosen] = candidates.toSorted((a, b) => staleness(a) - staleness(b));
  if (!chosen) return "";
  used.push(chosen.chart.title);
  for (const part of [chosen.chart.channels, chosen.chart.segments]) delete part?.panel;
  const spec = vegaLiteSpec(chosen.chart, chosen.rows);
  const drawing = compile({ ...spec, config: { ...spec.config, view: { stroke: null } } }).spec;
  const marks = drawing.marks?.filter(({ type }) => type !== "text");
  return new View(parse({ ...drawing, marks, axes: [], legends: [] }), {
    renderer: "none",
  }).toSVG();
}
