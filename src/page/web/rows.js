// Turns the columns that chart_json.cpp writes into the rows that Vega draws. Field names are our
// own and categories are numbers, so Vega never parses anything that a user wrote.
"use strict";

const isCategorical = (channel) => channel?.levels !== undefined;

// A control character would be invisible, and would make a saved SVG invalid.
function spellControls(_key, value) {
  if (typeof value !== "string") return value;
  return value.replace(/[^\P{Cc}\n]/gu, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

const parseChart = (json) => JSON.parse(json, spellControls);

function expand(channels) {
  return channels.x.values.map((_, index) => {
    const row = {};
    for (const [name, channel] of Object.entries(channels)) {
      row[name] = channel.values[index];
      if (channel.lower) {
        row[`${name}Lower`] = channel.lower[index];
        row[`${name}Upper`] = channel.upper[index];
      }
    }
    return row;
  });
}

// One row for each place, with the mean of `measure`. A mean of several has no interval.
function averaged(rows, measure) {
  const keys = ["x", "y", "series", "piece", "panel"].filter((key) => key !== measure);
  const places = new Map();
  for (const row of rows) {
    const place = keys.map((key) => row[key]).join();
    if (!places.has(place)) places.set(place, []);
    places.get(place).push(row);
  }
  return [...places.values()].map((group) => {
    if (group.length === 1) return group[0];
    const mean = group.reduce((sum, row) => sum + row[measure], 0) / group.length;
    const place = Object.fromEntries(keys.map((key) => [key, group[0][key]]));
    return { ...place, [measure]: Number(mean.toPrecision(5)) };
  });
}

function tooltip(row, channels) {
  const lines = [];
  for (const [name, channel] of Object.entries(channels)) {
    if (row[name] == null || !channel.title) continue;
    const value = isCategorical(channel) ? channel.levels[row[name]] : row[name];
    const [lower, upper] = [row[`${name}Lower`], row[`${name}Upper`]];
    lines.push(`${channel.title}: ${value}${lower == null ? "" : ` [${lower}, ${upper}]`}`);
  }
  return lines.join("\n");
}

// The channel that holds what was measured.
function measureOf({ mark, channels }) {
  if (mark === "heatMap" || mark === "hinton") return "value";
  return isCategorical(channels.y) ? "x" : "y";
}

// The rows of a chart's marks, and notes for its caption.
function markRows(chart) {
  if (!chart.channels) return { rows: [], notes: chart.notes };
  const measure = measureOf(chart);
  const given = expand(chart.channels).filter((row) => row[measure] !== null);
  const rows = ["point", "diagram"].includes(chart.mark) ? given : averaged(given, measure);
  for (const row of rows) {
    row.tip = tooltip(row, chart.channels);
    row.text = chart.channels.label?.levels[row.label];
  }
  const note = "Where several rows of the table fall on one place, their mean is drawn.";
  return { rows, notes: rows.length < given.length ? [...chart.notes, note] : chart.notes };
}

// A segment is drawn in the panel that it names, or else in all.
function segmentRows({ segments, channels }) {
  if (!segments) return [];
  return expand(segments).flatMap((row) =>
    (channels.panel?.levels ?? [""])
      .map((name, panel) => ({ name, panel }))
      .filter(({ name }) => !segments.panel || name === segments.panel.levels[row.panel])
      .map(({ panel }) => ({
        ...row,
        panel,
        segment: true,
        loop: row.x === row.x2 && row.y === row.y2,
        text: segments.label?.levels[row.label] ?? "",
      })),
  );
}
