// The reports' own scripts in src/page/web, which build/report_charts.ts makes into a module.
declare module "report-charts" {
  import type { View } from "vega";
  import type { EmbedOptions } from "vega-embed";
  import type { TopLevelSpec } from "vega-lite";
  type Chart = import("./page_schema.js").Chart;

  export function parseChart(json: string): unknown;
  export function measureOf(chart: Chart): string;
  export function drawingOf(
    chart: Chart,
    room?: number,
  ): { spec: TopLevelSpec | null; options?: EmbedOptions; notes: string[] };
  export function imageAddress(view: View, format: "svg" | "png"): Promise<string>;
}
