// The reports' own scripts in src/page/web, which build/report_charts.ts makes into a module.
declare module "report-charts" {
  import type { TopLevelSpec } from "vega-lite";
  type Chart = import("./page_schema.js").Chart;
  type MarkRow = Record<string, unknown>;

  export function parseChart(json: string): unknown;
  export function measureOf(chart: Chart): string;
  export function markRows(chart: Chart): { rows: MarkRow[]; notes: string[] };
  export function vegaLiteSpec(chart: Chart, rows: MarkRow[]): TopLevelSpec;
}
