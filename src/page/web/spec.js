// Lays out a chart as a Vega-Lite specification, for the room that it has: sizes, panels, legends.
"use strict";

const PLOT_WIDTH = 820; // at most, for all the panels of a row
const PANEL_GAP = 20;
const LEAST_PANEL_WIDTH = 170;
const LONGEST_SERIES = 260; // name in a legend
const NARROW_ROOM = 700; // in less, legends stand above the chart
const MOST_SVG_ROWS = 2500; // a canvas is quicker for more
const PNG_SCALE = 3;

const CONFIG = {
  aria: false, // Vega would build its descriptions as expressions, out of users' titles
  font: "Helvetica, Arial, sans-serif",
  background: "white",
  axis: { labelFontSize: 11, titleFontSize: 12, titleFontWeight: "normal", gridColor: "#ececec",
    titlePadding: 7 },
  legend: { labelFontSize: 12, titleFontSize: 12, titleFontWeight: "normal", labelLimit: 0,
    titleLimit: LONGEST_SERIES, symbolOpacity: 1 },
  scale: { bandWithNestedOffsetPaddingInner: 0.35 },
  header: { labelFontSize: 12, labelFontWeight: "bold", labelPadding: 4 },
};

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

// The width that is left for the panels beside the y axis, and how many stand in a row.
function frameOf({ channels, labelPlace, width }, room) {
  const isNarrow = room < NARROW_ROOM;
  const nameWidth = isNarrow ? 120 : 220;
  const names = labelPlace === "left" ? channels.label?.levels : channels.y.levels;
  const margin = names ? Math.min(widest(names), nameWidth) + 25 : channels.y.title ? 45 : 0;
  const across = clamp(room - margin, LEAST_PANEL_WIDTH, PLOT_WIDTH);
  const count = channels.panel?.levels.length ?? 1;
  const usual = count <= 4 ? count : count === 5 || (count % 3 === 0 && count % 4 !== 0) ? 3 : 4;
  const fitting = Math.floor(across / ((width || LEAST_PANEL_WIDTH) + PANEL_GAP));
  const columns = clamp(fitting, 1, usual);
  return { isNarrow, nameWidth, across, columns: count === 4 && columns === 3 ? 2 : columns };
}

function mostInRow({ x, y }) {
  const rows = new Map(y.values.map((value) => [value, new Set()]));
  for (const [index, value] of y.values.entries()) rows.get(value).add(x.values[index]);
  return Math.max(...[...rows.values()].map((row) => row.size));
}

function panelSize({ mark, channels, labelPlace, width, height }, { across, columns }, dodged) {
  const { x, y } = channels;
  const share = across / columns - PANEL_GAP;
  const room = Math.min(600, share);
  const size = { width: room, height: clamp(0.7 * room, 150, 300) };
  if (mark === "hinton") {
    const side = clamp(Math.min(room / x.levels.length, 700 / y.levels.length), 2, 30);
    return { width: side * x.levels.length, height: side * y.levels.length };
  }
  if (mark === "heatMap") {
    size.width = Math.min(room, 56 * x.levels.length);
    size.height = Math.min(columns > 1 ? 220 : 420, 30 * y.levels.length);
  } else if (isCategorical(y)) {
    size.height = Math.min(2400, y.levels.length * ((y.levels.length > 8 ? 8 : 16) + 10 * dodged));
  } else if (isCategorical(x)) {
    size.width = Math.min(room, x.levels.length * (70 + 25 * dodged));
  } else if (channels.label && mark === "point") {
    size.height = clamp(12 * channels.label.levels.length, size.height, 600);
  }
  // Nodes cannot be squeezed further. The page then shrinks their chart as a whole.
  const least = labelPlace === "inside" ? 32 * mostInRow(channels) + 48 : 0;
  return { width: Math.min(width, Math.max(share, least)) || size.width, height: height || size.height };
}

// The most series that meet at one category, and so have to stand side by side.
function seriesSideBySide({ mark, channels }, rows, category) {
  const stands = ["bar", "point"].includes(mark) && isCategorical(channels[category]);
  if (!stands || !channels.series) return 1;
  const places = new Set(rows.map((row) => [row.panel, row[category]].join()));
  const marks = new Set(rows.map((row) => [row.panel, row[category], row.series].join()));
  return marks.size > places.size ? channels.series.levels.length : 1;
}

// The chart, with all that its layers share.
function describePlot(chart, rows, room) {
  const { channels } = chart;
  const measure = measureOf(chart);
  const category = measure === "x" ? "y" : "x";
  const dodged = seriesSideBySide(chart, rows, category);
  const frame = frameOf(chart, room);
  const plot = { ...chart, ...frame, ...panelSize(chart, frame, dodged), rows, measure,
    segments: segmentRows(chart), clip: Boolean(channels.x.range || channels.y.range) };
  const [x, y] = [axisOf(plot, "x", plot.width), axisOf(plot, "y", plot.height)];
  plot.position = { x: x.position, y: y.position };
  plot.pixel = { x: x.pixel, y: y.pixel };
  if (dodged > 1) {
    const scale = { domain: codes(channels.series) };
    plot.offset = { [`${category}Offset`]: { field: "series", type: "ordinal", scale } };
  }
  return plot;
}

// A long heading has a line for each of its parts, or more.
function headingLines(heading, width) {
  const size = CONFIG.header.labelFontSize * BOLD;
  if (textWidth(heading, size) <= width) return heading;
  return heading.split(", ").flatMap((part) => wrapped(part, width, size));
}

function vegaLiteSpec(plot) {
  const view = { stroke: plot.mark === "diagram" ? null : "#dddddd" };
  if (plot.mark === "hinton") view.fill = "#999999";
  const panel = { width: plot.width, height: plot.height, layer: layersOf(plot) };
  const shared = {
    config: { ...CONFIG, view },
    data: { values: [...plot.rows, ...plot.segments] },
    params: [["x", plot.nameWidth, 11], ["y", plot.nameWidth, 11], ["series", LONGEST_SERIES, 12]]
      .filter(([name]) => isCategorical(plot.channels[name]))
      .map(([name, width, size]) =>
        ({ name: `${name}Levels`, value: plot.channels[name].levels.map((level) => shortened(level, width, size)) })),
  };
  if (!plot.channels.panel) return { ...shared, ...panel };

  const width = Math.max(plot.width, LEAST_PANEL_WIDTH);
  const headings = plot.channels.panel.levels.map((level) => headingLines(level, width));
  shared.params.push({ name: "headings", value: headings });
  const header = { title: null, labelExpr: "headings[datum.value]" };
  return { ...shared, facet: { field: "panel", type: "ordinal", header }, columns: plot.columns,
    spec: panel };
}

// How to draw a chart in `room` pixels of width: its spec, which is null if it has no values, the
// options for vegaEmbed, and notes for its caption.
function drawingOf(chart, room = Infinity) {
  const { rows, notes } = markRows(chart);
  if (rows.length === 0) return { spec: null, notes };
  const plot = describePlot(chart, rows, room);
  const labelNotes = placeLabels(plot);
  const renderer = rows.length > MOST_SVG_ROWS ? "canvas" : "svg";
  return { spec: vegaLiteSpec(plot), options: { mode: "vega-lite", actions: false, renderer },
    notes: [...notes, ...labelNotes] };
}

const imageAddress = (view, format) => view.toImageURL(format, format === "png" ? PNG_SCALE : 1);
