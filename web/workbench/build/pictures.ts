// The gallery's pictures are real results: a report's chart, small and without its axes.
import { parse, View } from "vega";
import { compile } from "vega-lite";
import type { Chart, Page } from "../src/results/page_schema.js";

export type ReportCharts = typeof import("report-charts");

const SIZE = { width: 250, height: 105 };
const MOST_ROWS = 700;

/** Empty if no chart will do. */
export async function pictureOf(page: Page, { parseChart, markRows, vegaLiteSpec }: ReportCharts): Promise<string> {
  const candidates = page.sections
    .flatMap(({ charts }) => charts.map(({ json }) => ({ ...(parseChart(json) as Chart), ...SIZE })))
    .map((chart) => ({ chart, rows: markRows(chart).rows.filter((row) => !row.panel) }))
    .filter(({ rows }) => rows.length > 1 && rows.length <= MOST_ROWS);
  const chosen = candidates.find(({ chart, rows }) => chart.mark === "line" && rows.length > 4) ?? candidates[0];
  if (!chosen) return "";
  for (const part of [chosen.chart.channels, chosen.chart.segments]) delete part?.panel;
  const spec = vegaLiteSpec(chosen.chart, chosen.rows);
  const drawing = compile({ ...spec, config: { ...spec.config, view: { stroke: null } } }).spec;
  return new View(parse({ ...drawing, axes: [], legends: [] }), { renderer: "none" }).toSVG();
}
