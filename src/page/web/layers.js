// The Vega-Lite layers of each kind of mark. `plot` is what describePlot in spec.js returns.
"use strict";

// Neighbours differ in lightness, and every series also has its own dash and shape.
const COLOURS = ["#004488", "#dd8822", "#117733", "#cc6677", "#222222", "#55aadd", "#882255",
  "#999933", "#44aa99", "#aa4499", "#774411", "#888888"];
const DASHES = [[1, 0], [7, 4], [2, 3], [9, 3, 2, 3], [13, 4]];
const SHAPES = ["circle", "square", "triangle-up", "diamond", "cross", "triangle-down",
  "triangle-right"];
const INK = "#333333";
const INK_ON_VALUE = { expr: "luminance(scale('color', datum.value)) > 0.25 ? 'black' : 'white'" };

const MOST_MARKERS = 40; // on a line; more would hide it
const MOST_WRITTEN_CELLS = 600;

// Where labels.js has put a label.
const AS_PLACED = { dx: { expr: "datum.dx" }, dy: { expr: "datum.dy" } };

// To the right of one wide panel; otherwise above, in as many columns as fit.
function seriesLegend({ channels: { series }, columns, isNarrow, across }) {
  const legend = { title: series.title, labelExpr: levelName("series") };
  if (columns === 1 && !isNarrow) return legend;
  const fitting = Math.floor(across / (widest(series.levels, 12) + 40));
  return { ...legend, orient: "top", columns: Math.max(1, Math.min(6, fitting)) };
}

function seriesEncoding(plot, styles) {
  const { series } = plot.channels;
  if (!series) return { color: { value: COLOURS[0] } };
  const field = { field: "series", type: "nominal" };
  const legend = seriesLegend(plot);
  // Too many series to name run from dark to light.
  if (series.levels.length > COLOURS.length) {
    const scale = { domain: codes(series), scheme: { name: "viridis", extent: [0, 0.9] } };
    const step = Math.ceil(series.levels.length / 8);
    const values = codes(series).filter((code) => code % step === 0);
    return { color: { ...field, scale, legend: { ...legend, values } } };
  }
  const styled = ([name, choices]) => {
    const range = codes(series).map((code) => choices[code % choices.length]);
    return [name, { ...field, legend, scale: { domain: codes(series), range } }];
  };
  return Object.fromEntries(Object.entries({ color: COLOURS, ...styles }).map(styled));
}

const markLayer = (plot, mark, encoding) => ({
  transform: [{ filter: "!datum.segment" }],
  mark: { clip: plot.clip, ...mark },
  encoding: { ...plot.position, ...plot.offset, tooltip: { field: "tip" }, ...encoding,
    ...(plot.channels.piece && { detail: { field: "piece" } }) },
});

function intervalLayers(plot, mark, colour) {
  return ["x", "y"]
    .filter((name) => plot.channels[name].lower)
    .map((name) => {
      const layer = markLayer(plot, mark, {
        [name]: { ...plot.position[name], field: `${name}Lower` },
        [`${name}2`]: { field: `${name}Upper` },
        ...colour,
      });
      layer.transform.push({ filter: `isValid(datum.${name}Lower)` });
      if (mark.type === "area") delete layer.encoding.tooltip;
      return layer;
    });
}

function lineLayers(plot) {
  const colour = seriesEncoding(plot);
  const places = new Set(plot.rows.map((row) => row.x)).size;
  const markers = places <= MOST_MARKERS && plot.rows.length <= 2000;
  const band = places > 8 && !isCategorical(plot.channels.x);
  const dashes = seriesEncoding(plot, { strokeDash: DASHES });
  const line = markLayer(plot, { type: "line", strokeWidth: 1.8 }, dashes);
  delete line.encoding.tooltip;
  // Points too close to show are still there for their tooltips.
  const points = markers
    ? markLayer(plot, { type: "point", filled: true, opacity: 1, size: places > 12 ? 32 : 55 },
      seriesEncoding(plot, { shape: SHAPES }))
    : markLayer(plot, { type: "circle", color: "transparent" });
  const interval = band ? { type: "area", opacity: 0.2 } : { type: "rule" };
  return [...intervalLayers(plot, interval, colour), line, points, ...labelLayers(plot)];
}

function labelLayers(plot) {
  if (!plot.channels.label) return [];
  const fixed = { left: { align: "right", dx: -8 }, inside: {} };
  const mark = { type: "text", color: INK, ...(fixed[plot.labelPlace] ?? AS_PLACED) };
  if (plot.labelPlace === "inside" && plot.channels.value) mark.color = INK_ON_VALUE;
  const leaders = markLayer(plot,
    { type: "rule", color: "#999999", strokeWidth: 0.7, x2Offset: { expr: "datum.leadX" },
      y2Offset: { expr: "datum.leadY" } },
    { x2: { field: "x" }, y2: { field: "y" } });
  leaders.transform.push({ filter: "isValid(datum.leadX)" });
  return [leaders, markLayer(plot, mark, { text: { field: "text" } })];
}

function pointLayers(plot) {
  const colour = plot.channels.value ? { color: valueColour(plot) } : seriesEncoding(plot);
  const crowded = plot.rows.length > 300;
  const size = plot.labelPlace === "inside" ? 750 : crowded ? 22 : 65;
  const opacity = plot.labelPlace === "inside" ? 1 : 0.85;
  const filled = plot.labelPlace !== "inside" || Boolean(plot.channels.value);
  const mark = { type: "point", filled, size, opacity };
  if (!filled) mark.fill = "white";
  return [
    ...intervalLayers(plot, { type: "rule", opacity: crowded ? 0.3 : 1 }, colour),
    markLayer(plot, mark, { ...seriesEncoding(plot, { shape: SHAPES }), ...colour }),
    ...labelLayers(plot),
  ];
}

function barLayers(plot) {
  const fills = ["#5588bb", "#f3cf95", "#1d4d33", "#f4f4f4", "#bb5566", ...COLOURS.slice(5)];
  const fill = plot.channels.series
    ? seriesEncoding(plot, { color: fills })
    : { color: { value: fills[0] } };
  const length = { [plot.measure]: { ...plot.position[plot.measure], stack: null } };
  return [
    markLayer(plot, { type: "bar", stroke: INK, strokeWidth: 0.6 }, { ...length, ...fill }),
    ...intervalLayers(plot, { type: "rule", color: "black", strokeWidth: 1.5 }),
  ];
}

const cellText = (value) => String(Number(value.toPrecision(Math.abs(value) < 1 ? 2 : 3)));

function heatMapLayers(plot) {
  const cells = markLayer(plot, { type: "rect" }, { color: valueColour(plot) });
  if (plot.rows.length > MOST_WRITTEN_CELLS) return [cells];
  const texts = plot.rows.map((row) => cellText(row.value));
  const { x, y } = plot.channels;
  if (widest(texts, 10) > plot.width / x.levels.length || plot.height / y.levels.length < 11) return [cells];
  for (const [index, row] of plot.rows.entries()) row.text = texts[index];
  const mark = { type: "text", fontSize: 10, color: INK_ON_VALUE };
  return [cells, markLayer(plot, mark, { text: { field: "text" } })];
}

function hintonLayers(plot) {
  const side = 0.9 * (plot.width / plot.channels.x.levels.length);
  const largest = plot.rows.reduce((most, row) => Math.max(most, Math.abs(row.value)), 0) || 1;
  for (const row of plot.rows) {
    row.area = Math.abs(row.value);
    row.sign = row.value < 0 ? "negative" : "positive";
  }
  const scale = { domain: [0, largest], range: [0, side * side] };
  const orient = plot.isNarrow ? "top" : "right";
  const signs = { domain: ["positive", "negative"], range: ["white", "black"] };
  return [
    markLayer(plot, { type: "square", opacity: 1 }, {
      size: { field: "area", type: "quantitative", scale,
        legend: { title: plot.channels.value.title, tickCount: 3, symbolFillColor: "#999999", orient } },
      color: { field: "sign", type: "nominal", scale: signs,
        legend: { title: null, symbolStrokeColor: INK, symbolStrokeWidth: 1, orient } },
    }),
  ];
}

// Puts each segment's arrowhead two thirds of the way along it.
function placeArrows({ segments, pixel }) {
  for (const row of segments) {
    row.xAlong = row.x + (2 * (row.x2 - row.x)) / 3;
    row.yAlong = row.y + (2 * (row.y2 - row.y)) / 3;
    const [across, up] = [pixel.x(row.x2) - pixel.x(row.x), pixel.y(row.y) - pixel.y(row.y2)];
    row.angle = (Math.atan2(across, up) * 180) / Math.PI;
  }
}

// Blue if positive and red if negative, and as thick as it is strong.
function weightStyle({ segments }) {
  const largest = segments.reduce((most, row) => Math.max(most, Math.abs(row.weight ?? 0)), 0);
  if (largest === 0) return {};
  for (const row of segments) row.thickness = 0.4 + (5 * Math.abs(row.weight)) / largest;
  const color = { expr: "datum.weight < 0 ? '#cc5544' : '#4477aa'" };
  return { color, opacity: 0.75, strokeWidth: { expr: "datum.thickness" } };
}

function segmentLayers(plot) {
  if (plot.segments.length === 0) return [];
  placeArrows(plot);
  const layer = (filter, mark, encoding) => ({
    transform: [{ filter: `datum.segment && ${filter}` }],
    mark: { color: "#666666", opacity: 1, clip: plot.clip, ...mark },
    encoding: { ...plot.position, ...encoding },
  });
  const along = {
    x: { ...plot.position.x, field: "xAlong" },
    y: { ...plot.position.y, field: "yAlong" },
  };
  const line = { strokeDash: { expr: "datum.dashed ? [5, 4] : [1, 0]" }, ...weightStyle(plot) };
  // A weight is written on its line, over a white edge that keeps it legible.
  const labelStyles = line.strokeWidth ? [{ stroke: "white", strokeWidth: 8, strokeJoin: "round" }, {}] : [{}];
  const arrow = { type: "point", shape: "wedge", filled: true, size: 420 };
  return [
    layer("!datum.loop", { type: "rule", ...line }, { x2: { field: "x2" }, y2: { field: "y2" } }),
    layer("datum.loop", { type: "point", size: 400, xOffset: 14, yOffset: -12, strokeWidth: 1, ...line }),
    layer("datum.arrow && !datum.loop", { ...arrow, angle: { expr: "datum.angle" } }, along),
    ...labelStyles.map((style) =>
      layer("datum.text", { type: "text", color: INK, ...AS_PLACED, ...style }, { text: { field: "text" } })),
  ];
}

function referenceLayers({ reference, measure, position }) {
  if (reference == null || measure === "value") return [];
  return [{
    transform: [
      { aggregate: [{ op: "count", as: "rows" }] },
      { calculate: String(reference), as: "reference" },
    ],
    mark: { type: "rule", color: "#777777", strokeDash: [3, 3] },
    encoding: { [measure]: { ...position[measure], field: "reference" } },
  }];
}

function layersOf(plot) {
  const marks = { line: lineLayers, point: pointLayers, bar: barLayers, heatMap: heatMapLayers,
    hinton: hintonLayers, diagram: pointLayers };
  return [...referenceLayers(plot), ...segmentLayers(plot), ...marks[plot.mark](plot)];
}
