// The gallery's pictures are real results: a report's chart, small and without its axes.
import { parse, View } from "vega";
import { compile } from "vega-lite";
import type { Chart, Page } from "../src/results/page_schema.js";

export type ReportCharts = typeof import("report-charts");

const SIZE = { width: 250, height: 105 };
const MOST_ROWS = 700;

function firstPanel(channels: Chart["channels"]): Chart["channels"] {
  if (!channels?.panel) return channels;
  const { panel, ...others } = channels;
  const kept = (cells: (number | null)[]): (number | null)[] =>
    cells.filter((_, row) => panel.values[row] === 0);
  return Object.fromEntries(
    Object.entries(others).map(([name, { values, lower, upper, ...rest }]) => [
      name,
      { ...rest, values: kept(values), lower: lower && kept(lower), upper: upper && kept(upper) },
    ]),
  );
}

/** For variety, of the chart whose title is least often among `used`, to which it is added. Empty if none will do. */
export async function pictureOf(
  page: Page,
  { parseChart, drawingOf }: ReportCharts,
  used: string[],
): Promise<string> {
  const candidates = page.sections
    .flatMap(({ charts }) =>
      charts.map(({ json }) => ({ ...(parseChart(json) as Chart), ...SIZE })),
    )
    .map((chart) => ({
      ...chart,
      channels: firstPanel(chart.channels),
      segments: firstPanel(chart.segments),
    }))
    .map((chart) => ({ chart, rows: chart.channels?.x?.values.length ?? 0 }))
    .filter(({ rows }) => rows > 2 && rows <= MOST_ROWS);
  const staleness = ({ chart, rows }: (typeof candidates)[number]): number =>
    used.filter((title) => title === chart.title).length + (rows > 4 ? 0 : 1.5);
  const [chosen] = candidates.toSorted((a, b) => staleness(a) - staleness(b));
  const spec = chosen && drawingOf(chosen.chart).spec;
  if (!spec) return "";
  used.push(chosen.chart.title);
  const drawing = compile({ ...spec, config: { ...spec.config, view: { stroke: null } } }).spec;
  const marks = drawing.marks?.filter(({ type }) => type !== "text");
  return new View(parse({ ...drawing, marks, axes: [], legends: [] }), {
    renderer: "none",
  }).toSVG();
}
