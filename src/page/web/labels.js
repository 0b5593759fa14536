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
const labelWidth = (row) => Math.min(textWidth(row.text), LONGEST_LABEL) + 2;

// The nearest first.
function placesAroundPoint(row, labelPlace) {
  const directions = labelPlace === "above" ? [[0, -1], ...DIRECTIONS] : DIRECTIONS;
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
  let lost = 0;
  for (const [index, row] of loose.entries()) {
    const boxOf = ({ dx, dy }) => boxAt(pixel.x(row.x) + dx, pixel.y(row.y) + dy, labelWidth(row), LABEL_HEIGHT);
    const places = row.segment ? placesAlongSegment(row, pixel) : placesAroundPoint(row, labelPlace);
    const place = index < MOST_LABELS && places.find((each) => isFree(boxOf(each)));
    if (place) taken.push(boxOf(place));
    else ++lost;
    Object.assign(row, place || { text: "" });
  }
  return lost;
}

// Returns notes for the chart's caption.
function placeLabels(plot) {
  const all = [...plot.rows, ...plot.segments];
  if (!all.some((row) => row.text)) return [];
  const panels = plot.channels.panel ? codes(plot.channels.panel) : [0];
  const lost = panels.reduce((sum, panel) =>
    sum + placeInPanel(plot, all.filter((row) => (row.panel ?? 0) === panel)), 0);
  return lost === 0 ? [] : [`There is no room for ${lost} of the labels.`];
}
