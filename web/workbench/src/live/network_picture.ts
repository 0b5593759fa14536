// The network as rows of nodes, with activation flowing upwards.
import type { Unit } from "../engine/questions.js";
import { largestSize, write, type Surface } from "./canvas.js";
import type { NetworkState, Wiring } from "./tlearn_session.js";

interface Place {
  x: number;
  y: number;
  radius: number;
  /** The room that it has in its row. */
  step: number;
}

export const MOST_LINES = 250;
const THICKNESSES = 5;
const MARGIN = { left: 56, right: 8, top: 62, bottom: 62 };
const LONGEST_NAME = 8;

export const unitName = ({ node, name }: Unit): string => name || node;

/** By slot. The bias has none. */
function placesOf(
  units: Unit[],
  { width, height }: Pick<Surface, "width" | "height">,
): (Place | undefined)[] {
  const slots = [...units.keys()].slice(1);
  const depths = [...new Set(slots.map((slot) => units[slot]?.depth ?? 0))].sort((a, b) => a - b);
  const places: (Place | undefined)[] = [];
  for (const [level, depth] of depths.entries()) {
    const row = slots.filter((slot) => units[slot]?.depth === depth);
    const step = (width - MARGIN.left - MARGIN.right) / row.length;
    const y =
      height -
      MARGIN.bottom -
      (level * (height - MARGIN.top - MARGIN.bottom)) / Math.max(depths.length - 1, 1);
    for (const [index, slot] of row.entries())
      places[slot] = {
        x: MARGIN.left + (index + 0.5) * step,
        y,
        step,
        radius: Math.max(1, Math.min(19, 0.42 * step)),
      };
  }
  return places;
}

/** The size from which about MOST_LINES weights are drawn. */
function weakestDrawn(weights: Float32Array): number {
  const stride = Math.ceil(weights.length / 4000);
  const sizes = weights
    .filter((_, index) => index % stride === 0)
    .map(Math.abs)
    .sort();
  return sizes.at(-Math.ceil(MOST_LINES / stride)) ?? 0;
}

// Lines of one look share a path, which is many times quicker.
function paintLines(
  { pen, colours }: Surface,
  { from, to }: Wiring,
  weights: Float32Array,
  places: (Place | undefined)[],
): void {
  const [weakest, largest] = [weakestDrawn(weights), largestSize(weights)];
  const thickest = weights.length > 60 ? 2.5 : 6;
  const paths = Array.from({ length: 2 * THICKNESSES }, () => new Path2D());
  let count = 0;
  weights.forEach((weight, link) => {
    const [start, end] = [places[from[link] ?? 0], places[to[link] ?? 0]];
    if (!start || !end || weight === 0 || Math.abs(weight) < weakest || ++count > 2 * MOST_LINES)
      return;
    const level = Math.min(THICKNESSES - 1, Math.floor((THICKNESSES * Math.abs(weight)) / largest));
    const path = paths[2 * level + Number(weight < 0)];
    if (start === end)
      return path?.roundRect(
        end.x,
        end.y - 1.7 * end.radius,
        1.7 * end.radius,
        1.7 * end.radius,
        end.radius,
      );
    path?.moveTo(start.x, start.y);
    // Within a row it would hide behind the nodes.
    path?.quadraticCurveTo(
      (start.x + end.x) / 2,
      (start.y + end.y) / 2 - (start.y === end.y ? 4 * end.radius : 0),
      end.x,
      end.y,
    );
  });
  for (const [look, path] of paths.entries()) {
    const strength = (Math.floor(look / 2) + 1) / THICKNESSES;
    const strokeStyle = look % 2 === 0 ? colours.positive : colours.negative;
    Object.assign(pen, {
      strokeStyle,
      lineWidth: thickest * strength,
      globalAlpha: 0.25 + 0.55 * strength,
    });
    pen.stroke(path);
  }
  pen.globalAlpha = 1;
}

function paintNode(
  { pen, colours }: Surface,
  { x, y, radius }: Place,
  activation: number,
  isLost: boolean,
): void {
  const disc = new Path2D();
  disc.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = colours.card;
  pen.fill(disc);
  Object.assign(pen, {
    fillStyle: activation < 0 ? colours.negative : colours.lit,
    globalAlpha: isLost ? 0 : Math.min(1, Math.abs(activation)),
  });
  pen.fill(disc);
  if (isLost)
    for (const side of [-0.7, 0.7]) {
      disc.moveTo(x - side * radius, y - 0.7 * radius);
      disc.lineTo(x + side * radius, y + 0.7 * radius);
    }
  Object.assign(pen, {
    globalAlpha: 1,
    lineWidth: radius > 3 ? 1.2 : 0.3,
    strokeStyle: colours.faint,
  });
  pen.stroke(disc);
}

function paintName(
  surface: Surface,
  unit: Unit,
  { x, y, radius, step }: Place,
  isOn: boolean,
): void {
  const { pen, colours } = surface;
  const name = unitName(unit).slice(0, LONGEST_NAME);
  const colour = isOn ? colours.ink : colours.faint;
  const way = unit.role === "output" ? -1 : 1;
  const isEdge = unit.role === "input" || unit.role === "output";
  if (!isEdge) return radius > 9 ? write(surface, unit.node, x, y, colours.ink) : undefined;
  if (step > 7.5 * LONGEST_NAME || (unit.name === "" && step > 24))
    return write(surface, name, x, y + way * (radius + 11), colour);
  if (step < 10) return;
  pen.save();
  if (step < 13) pen.font = "10px system-ui, sans-serif";
  pen.translate(x, y + way * (radius + 4));
  pen.rotate(-Math.PI / 2);
  write(surface, name, 0, 0, colour, way < 0 ? "left" : "right");
  pen.restore();
}

function paintRoles(surface: Surface, units: Unit[], places: (Place | undefined)[]): void {
  const roles = new Map<number, Set<string>>();
  places.forEach(
    (place, slot) =>
      place && roles.set(place.y, new Set(roles.get(place.y)).add(units[slot]?.role ?? "")),
  );
  for (const [y, names] of roles)
    [...names].forEach((name, line) =>
      write(
        surface,
        name,
        0,
        y + 14 * (line - (names.size - 1) / 2),
        surface.colours.faint,
        "left",
      ),
    );
}

export function paintNetwork(
  surface: Surface,
  wiring: Wiring,
  state: NetworkState,
  activations: number[],
): void {
  const places = placesOf(wiring.units, surface);
  paintLines(surface, wiring, state.weights, places);
  paintRoles(surface, wiring.units, places);
  wiring.units.forEach((unit, slot) => {
    const [place, activation] = [places[slot], activations[slot] ?? 0];
    if (!place) return;
    paintNode(surface, place, activation, state.lostNodes.includes(unit.node));
    paintName(surface, unit, place, activation > 0.5);
  });
}

export function nodeAt(
  units: Unit[],
  activations: number[],
  x: number,
  y: number,
  size: Pick<Surface, "width" | "height">,
): string {
  const slot = placesOf(units, size).findIndex(
    (place) => place && Math.abs(place.x - x) < place.step / 2 && Math.abs(place.y - y) < 20,
  );
  const unit = units[slot];
  return unit
    ? `${unit.role} ${unit.node} ${unit.name}: ${activations[slot]?.toFixed(3) ?? ""}`
    : "";
}
