// Lays out a chart as a Vega-Lite specification: sizes, scales, axes and panels.
"use strict";

const PLOT_WIDTH = 820; // for all the panels of a row
const MOST_OWN_TICKS = 16; // a log axis with no more values than this is marked at them
const MOST_SVG_ROWS = 2500; // a canvas is quicker for more
const PNG_SCALE = 3;

const CONFIG = {
  aria: false, // Vega would build its descriptions as expressions, out of users' titles
  font: "Helvetica, Arial, sans-serif",
  background: "white",
  axis: { labelFontSize: 11, titleFontSize: 12, titleFontWeight: "normal", gridColor: "#ececec",
    labelLimit: 220 },
  legend: { labelFontSize: 12, titleFontSize: 12, titleFontWeight: "normal", labelLimit: 260,
    titleLimit: 260, symbolOpacity: 1 },
  scale: { bandWithNestedOffsetPaddingInner: 0.35 },
  header: { labelFontSize: 12, labelFontWeight: "bold", labelPadding: 4 },
};

const codes = (channel) => channel.levels.map((_, code) => code);
const levelName = (name) => `${name}Levels[datum.value]`;
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

function numberScale(channel, values) {
  if (!channel.log) return {};
  if (values.every((value) => value > 0)) return { type: "log" };
  const [least] = vega.extent(values.filter((value) => value !== 0).map(Math.abs));
  return { type: "symlog", constant: least ?? 1 };
}

// Every number that an axis has to show.
function valuesOn(plot, name) {
  const fields = [name, `${name}2`, `${name}Lower`, `${name}Upper`];
  const values = [...plot.rows, ...plot.segments].flatMap((row) => fields.map((key) => row[key]));
  return values.filter((value) => value != null);
}

function categoryPosition(plot, name, length) {
  const channel = plot.channels[name];
  const { levels } = channel;
  const areNumbers = levels.every((level) => !isNaN(level));
  const longest = levels.reduce((most, level) => Math.max(most, level.length), 0);
  const labelRoom = name === "x" && areNumbers ? 6.5 * longest + 4 : 12;
  const step = Math.ceil((levels.length * labelRoom) / length);
  const fits = name === "y" || 6.5 * longest < (step * length) / levels.length;
  const axis = { title: channel.title, labelExpr: levelName(name), labelAngle: fits ? 0 : -45,
    values: codes(channel).filter((code) => code % step === 0) };
  // Numbers grow upwards on a heat map, as on any other chart.
  const reverse = plot.mark === "heatMap" && name === "y" && areNumbers;
  return { field: name, type: "ordinal", axis, scale: { domain: codes(channel), reverse } };
}

function numberPosition(plot, name, length) {
  const channel = plot.channels[name];
  const values = valuesOn(plot, name);
  const [least, most] = vega.extent(values);
  const scale = numberScale(channel, values);
  if (!channel.log) scale.zero = plot.mark === "bar";
  const axis = { title: channel.title, labelOverlap: true, tickCount: Math.ceil(length / 60) };
  if (values.every(Number.isInteger)) axis.tickMinStep = 1;
  if (channel.log) {
    const distinct = [...new Set(channel.values)].sort((a, b) => a - b);
    const isSetting = name !== plot.measure && distinct.length <= MOST_OWN_TICKS;
    if (isSetting) Object.assign(axis, { values: distinct, format: "~g" });
  }
  if (channel.range) {
    Object.assign(scale, { domain: channel.range, nice: false });
  } else if (plot.segments.length > 0 || plot.mark === "diagram") {
    Object.assign(scale, { domain: [least, most], nice: false, padding: 24 });
  } else if (plot.mark !== "bar") {
    Object.assign(scale, { nice: false, padding: 12 });
  }
  return { field: name, type: "quantitative", scale, axis: channel.title ? axis : null };
}

function panelColumns({ panel }) {
  const count = panel?.levels.length ?? 1;
  return count <= 4 ? count : count % 3 === 0 && count % 4 !== 0 ? 3 : 4;
}

function panelSize({ mark, channels, width, height }, dodged) {
  const { x, y } = channels;
  const columns = panelColumns(channels);
  const room = Math.min(600, PLOT_WIDTH / columns - 20);
  const size = { width: room, height: clamp(0.7 * room, 150, 300) };
  if (mark === "hinton") {
    const side = clamp(Math.min(room / x.levels.length, 700 / y.levels.length), 4, 30);
    return { width: side * x.levels.length, height: side * y.levels.length };
  }
  if (mark === "heatMap") {
    size.width = Math.min(room, 56 * x.levels.length);
    size.height = Math.min(columns > 1 ? 220 : 420, 30 * y.levels.length);
  } else if (isCategorical(y)) {
    size.height = Math.min(2400, y.levels.length * ((y.levels.length > 8 ? 8 : 16) + 10 * dodged));
  } else if (isCategorical(x)) {
    size.width = Math.min(room, x.levels.length * (70 + 25 * dodged));
  }
  return { width: width || size.width, height: height || size.height };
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
function describePlot(chart, rows) {
  const { channels } = chart;
  const measure = measureOf(chart);
  const category = measure === "x" ? "y" : "x";
  const dodged = seriesSideBySide(chart, rows, category);
  const plot = { ...chart, ...panelSize(chart, dodged), rows, measure,
    segments: segmentRows(chart), clip: Boolean(channels.x.range || channels.y.range) };
  const position = (name, length) =>
    (isCategorical(channels[name]) ? categoryPosition : numberPosition)(plot, name, length);
  plot.position = { x: position("x", plot.width), y: position("y", plot.height) };
  if (dodged > 1) {
    const scale = { domain: codes(channels.series) };
    plot.offset = { [`${category}Offset`]: { field: "series", type: "ordinal", scale } };
  }
  return plot;
}

function vegaLiteSpec(chart, rows) {
  const plot = describePlot(chart, rows);
  const view = { stroke: chart.mark === "diagram" ? null : "#dddddd" };
  if (chart.mark === "hinton") view.fill = "#999999";
  const panel = { width: plot.width, height: plot.height, layer: layersOf(plot) };
  const shared = {
    config: { ...CONFIG, view },
    data: { values: [...rows, ...plot.segments] },
    params: Object.entries(chart.channels)
      .filter(([, channel]) => isCategorical(channel))
      .map(([name, channel]) => ({ name: `${name}Levels`, value: channel.levels })),
  };
  if (!chart.channels.panel) return { ...shared, ...panel };

  // A long heading has a line for each of its parts.
  const headings = chart.channels.panel.levels.map((level) =>
    7 * level.length > plot.width ? level.split(", ") : level);
  shared.params.push({ name: "headings", value: headings });
  const header = { title: null, labelExpr: "headings[datum.value]" };
  return { ...shared, facet: { field: "panel", type: "ordinal", header },
    columns: panelColumns(chart.channels), spec: panel };
}

const embedOptions = (rows) =>
  ({ mode: "vega-lite", actions: false, renderer: rows.length > MOST_SVG_ROWS ? "canvas" : "svg" });

const imageAddress = (view, format) => view.toImageURL(format, format === "png" ? PNG_SCALE : 1);
