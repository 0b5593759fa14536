import { scale } from "vega";
import { whole } from "../ui/wording.js";
import { write, type Surface } from "./canvas.js";
import type { NetworkState } from "./tlearn_session.js";

const MARGIN = { left: 40, right: 24, top: 10, bottom: 38 };

/** As much of D3's linear scale as is used here. */
interface Scale {
  (value: number): number;
  domain: (ends: number[]) => Scale;
  range: (ends: number[]) => Scale;
  nice: () => Scale;
  ticks: (count: number) => number[];
}
const linear = scale("linear") as () => Scale;

/** The sweeps' axis grows by a `stretch` at a time. */
export function paintErrors(
  surface: Surface,
  { curve, sweeps }: NetworkState,
  stretch: number,
): void {
  const { pen, width, height, colours } = surface;
  const highest = curve.reduce((most, [, error]) => Math.max(most, error), 0) || 1;
  const x = linear()
    .domain([0, stretch * Math.max(1, Math.ceil(sweeps / stretch))])
    .range([MARGIN.left, width - MARGIN.right]);
  const y = linear()
    .domain([0, highest])
    .nice()
    .range([height - MARGIN.bottom, MARGIN.top]);
  for (const tick of y.ticks(4)) {
    pen.fillStyle = colours.line;
    pen.fillRect(MARGIN.left, y(tick), width - MARGIN.left - MARGIN.right, 1);
    write(surface, String(tick), MARGIN.left - 6, y(tick), colours.faint, "right");
  }
  for (const tick of x.ticks(width / 110))
    write(surface, whole(tick), x(tick), y(0) + 13, colours.faint);
  write(surface, "Sweeps", (MARGIN.left + width - MARGIN.right) / 2, height - 7, colours.faint);
  const line = new Path2D();
  for (const [at, error] of curve) line.lineTo(x(at), y(error));
  Object.assign(pen, { strokeStyle: colours.accent, lineWidth: 2, lineJoin: "round" });
  pen.stroke(line);
}
