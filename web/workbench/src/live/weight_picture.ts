// A Hinton diagram: a column for each sender, a row for each receiving node.
import { largestSize, write, type Surface } from "./canvas.js";
import type { Wiring } from "./tlearn_session.js";

const MARGIN = { left: 46, top: 36 };
const LARGEST_CELL = 56;

interface Cells {
  /** The place of each slot that sends, and of each that receives. */
  columns: Map<number, number>;
  rows: Map<number, number>;
  side: number;
}

const placesOf = (slots: Uint32Array): Map<number, number> =>
  new Map([...new Set(slots)].sort((a, b) => a - b).map((slot, place) => [slot, place]));

const known = new WeakMap<Wiring, Omit<Cells, "side">>();

function cellsOf(wiring: Wiring, { width, height }: Pick<Surface, "width" | "height">): Cells {
  const { columns, rows } = known.get(wiring) ?? {
    columns: placesOf(wiring.from),
    rows: placesOf(wiring.to),
  };
  known.set(wiring, { columns, rows });
  return {
    columns,
    rows,
    side: Math.min(
      LARGEST_CELL,
      (width - MARGIN.left) / columns.size,
      (height - MARGIN.top) / rows.size,
    ),
  };
}

function paintLabels(surface: Surface, { units }: Wiring, { columns, rows, side }: Cells): void {
  const { faint } = surface.colours;
  write(surface, "from", MARGIN.left, 8, faint, "left");
  write(surface, "to", 0, MARGIN.top + 7, faint, "left");
  for (const [slot, column] of columns)
    if (column % Math.ceil(30 / side) === 0)
      write(
        surface,
        units[slot]?.node ?? "",
        MARGIN.left + (column + 0.5) * side,
        MARGIN.top - 10,
        faint,
      );
  for (const [slot, row] of rows)
    if (row % Math.ceil(16 / side) === 0)
      write(
        surface,
        units[slot]?.node ?? "",
        MARGIN.left - 6,
        MARGIN.top + (row + 0.5) * side,
        faint,
        "right",
      );
}

export function paintWeights(surface: Surface, wiring: Wiring, weights: Float32Array): void {
  const { pen, colours } = surface;
  const cells = cellsOf(wiring, surface);
  const { columns, rows, side } = cells;
  const hasNumbers = side >= 44;
  const largest = largestSize(weights) || 1;
  Object.assign(pen, { strokeStyle: colours.line, lineWidth: 1 });
  pen.strokeRect(MARGIN.left - 0.5, MARGIN.top - 0.5, side * columns.size, side * rows.size);
  paintLabels(surface, wiring, cells);
  for (const sign of [1, -1]) {
    const colour = (pen.fillStyle = sign > 0 ? colours.positive : colours.negative);
    weights.forEach((weight, link) => {
      if (Math.sign(weight) !== sign) return;
      const x = MARGIN.left + ((columns.get(wiring.from[link] ?? 0) ?? 0) + 0.5) * side;
      const y =
        MARGIN.top + ((rows.get(wiring.to[link] ?? 0) ?? 0) + (hasNumbers ? 0.36 : 0.5)) * side;
      const size = (hasNumbers ? 0.6 : 0.95) * side * Math.sqrt(Math.abs(weight) / largest);
      pen.fillRect(x - size / 2, y - size / 2, size, size);
      if (hasNumbers) write(surface, weight.toFixed(1), x, y + 0.47 * side, colour);
    });
  }
}

export function weightAt(
  wiring: Wiring,
  weights: Float32Array,
  x: number,
  y: number,
  size: Pick<Surface, "width" | "height">,
): string {
  const { columns, rows, side } = cellsOf(wiring, size);
  const [column, row] = [Math.floor((x - MARGIN.left) / side), Math.floor((y - MARGIN.top) / side)];
  const link = wiring.from.findIndex(
    (from, each) => columns.get(from) === column && rows.get(wiring.to[each] ?? 0) === row,
  );
  const [from, to] = [wiring.from, wiring.to].map((ends) => wiring.units[ends[link] ?? -1]?.node);
  return link < 0 ? "" : `to ${to ?? ""} from ${from ?? ""}: ${weights[link]?.toFixed(3) ?? ""}`;
}
