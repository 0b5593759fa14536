// Finds each label of a point or a segment a place where it covers no other label and no point.
// A placed row gets dx and dy, the label's centre in pixels from the row's own x and y, and, if that
// is far, leadX and leadY, where a line from the point ends. A label with no room is removed.
"use strict";

const LABEL_HEIGHT = 13;
const LONGEST_LABEL = 220;
const MOST_LABELS = 400; // in a panel; no more could fit
const POINT_RADIUS = 4;
const NODE_RADIUS = 15;
const DISTANCES = [7, 16, 28, 42, 58]; // from a point to its label; all but the first need a line
const DIRECTIONS = [[1, 0], [-1, 0], [0, -1], [0, 1], [0.7, -0.7], [0.7, 0.7], [-0.7, -0.7], [-0.7, 0.7]];
const PLACES_ALONG = [2 / 3, 0.55, 0.78, 0.42, 0.3, 0.88, 0.2];

const boxAt = (x, y, width, height) =>
  ({ left: x - width / 2, right: x + width / 2, top: y - height / 2, bottom: y + height / 2 });
const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
const labelWidth = (row) => textWidth(row.text) + 2;

// On a line, the label of a trough goes below it.
function preferredDirections({ labelPlace, rows }, row) {
  if (labelPlace !== "above") return DIRECTIONS;
  const index = rows.indexOf(row);
  const neighbours = [rows[index - 1], rows[index + 1]].filter(Boolean);
  const isTrough = neighbours.reduce((sum, other) => sum + other.y - row.y, 0) > 0;
  return [[0, isTrough ? 1 : -1], ...DIRECTIONS];
}

// The nearest first.
function placesAroundPoint(row, directions) {
  return DISTANCES.flatMap((distance, ring) => directions.map(([across, down]) => ({
    dx: across * distance + (Math.sign(across) * labelWidth(row)) / 2,
    dy: down * distance + (Math.sign(down) * LABEL_HEIGHT) / 2,
    ...(ring > 0 && { leadX: across * distance, leadY: down * distance }),
  })));
}

// A weight is written on its line, and anything else beside it.
function placesAlongSegment(row, pixel) {
  const [across, down] = [pixel.x(row.x2) - pixel.x(row.x), pixel.y(row.y2) - pixel.y(row.y)];
  const aside = labelWidth(row) / 2 + (row.loop ? 26 : 6);
  const sides = row.weight == null ? [aside, -aside] : [row.loop ? aside : 0];
  const lifts = row.loop ? [-LABEL_HEIGHT] : [0, LABEL_HEIGHT, -LABEL_HEIGHT];
  return lifts.flatMap((lift) => sides.flatMap((side) =>
    PLACES_ALONG.map((share) => ({ dx: share * across + side, dy: share * down + lift }))));
}

// Returns how many labels found no room.
function placeInPanel(plot, rows) {
  const { pixel, labelPlace } = plot;
  const points = rows.filter((row) => !row.segment);
  const size = 2 * (labelPlace === "inside" ? NODE_RADIUS : POINT_RADIUS);
  const taken = plot.channels.label
    ? points.map((row) => boxAt(pixel.x(row.x), pixel.y(row.y), size, size))
    : [];
  const isFree = (box) => box.left >= -2 && box.right <= plot.width + 2 && box.top >= -2 &&
    box.bottom <= plot.height + 2 && !taken.some((other) => meet(box, other));
  // Inside nodes and at the leaves of a tree, the chart has made room.
  const isFixed = ["inside", "left"].includes(labelPlace);
  const loose = rows.filter((row) => row.text && (row.segment || !isFixed));
  for (const row of loose.slice(MOST_LABELS)) row.text = "";
  for (const row of loose.slice(0, MOST_LABELS)) {
    const boxOf = ({ dx, dy }) => boxAt(pixel.x(row.x) + dx, pixel.y(row.y) + dy, labelWidth(row), LABEL_HEIGHT);
    const places = row.segment ? placesAlongSegment(row, pixel) : placesAroundPoint(row, preferredDirections(plot, row));
    const place = places.find((each) => isFree(boxOf(each)));
    if (place) taken.push(boxOf(place));
    Object.assign(row, place ?? { text: "" });
  }
  return loose.filter((row) => !row.text).length;
}

// Returns notes for the chart's caption.
function placeLabels(plot) {
  const all = [...plot.rows, ...plot.segments];
  const longest = plot.labelPlace === "left" ? plot.nameWidth : Math.min(LONGEST_LABEL, plot.width);
  for (const row of all) row.text &&= shortened(row.text, longest);
  if (!all.some((row) => row.text)) return [];
  const panels = plot.channels.panel ? codes(plot.channels.panel) : [0];
  const lost = panels.reduce((sum, panel) =>
    sum + placeInPanel(plot, all.filter((row) => (row.panel ?? 0) === panel)), 0);
  return lost === 0 ? [] : [`There is no room for ${lost} of the labels.`];
}
