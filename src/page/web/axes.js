// Scales and their axes. An axis has `position`, its Vega-Lite encoding, and `pixel`, which says how
// far along it a value falls.
"use strict";

const MOST_OWN_TICKS = 16; // a log axis with no more round values than this is marked at them
const MOST_POWERS_NEAR_ZERO = 3; // of ten, that an axis through 0 shows on its log part
const TITLE_SIZE = 12;

const codes = (channel) => channel.levels.map((_, code) => code);
const levelName = (name) => `${name}Levels[datum.value]`;

function extent(values) {
  return values.reduce(([least, most], value) => [Math.min(least, value), Math.max(most, value)],
    [Infinity, -Infinity]);
}

// The kind of scale that a channel gets for these values. A logarithm cannot reach 0, so there the
// scale turns linear.
function numberScale(channel, values) {
  const sizes = extent(values.filter((value) => value !== 0).map(Math.abs));
  if (!channel.log || sizes[0] === Infinity)
    return { scale: {}, stretch: (value) => value, title: channel.title };
  if (values.every((value) => value > 0))
    return { scale: { type: "log" }, stretch: Math.log, title: `${channel.title} (log scale)` };
  const smallest = Math.max(sizes[0], sizes[1] / 10 ** MOST_POWERS_NEAR_ZERO);
  const constant = 10 ** Math.floor(Math.log10(smallest));
  return {
    scale: { type: "symlog", constant },
    stretch: (value) => Math.sign(value) * Math.log1p(Math.abs(value) / constant),
    title: `${channel.title} (log scale, linear near 0)`,
  };
}

function pixelAlong(stretch, domain, length, padding) {
  const [from, to] = domain.map(stretch);
  return (value) => padding + ((length - 2 * padding) * (stretch(value) - from)) / (to - from);
}

// Round numbers for a log scale, at least `gap` pixels apart. Vega's own leave one that passes
// through 0 without labels.
function logTicks({ constant }, [least, most], pixel, gap) {
  const powers = [];
  const highest = Math.max(most, -least);
  for (let power = Math.floor(Math.log10(constant ?? least)); 10 ** power <= highest; ++power)
    powers.push(power);
  const multiples = (digits) => powers
    .flatMap((power) => digits.flatMap((digit) => [1, -1].map((sign) => Number(`${sign * digit}e${power}`))));
  const spaced = (candidates) => candidates
    .filter((value) => value >= least && value <= most)
    .reduce((kept, value) =>
      (kept.every((other) => Math.abs(pixel(other) - pixel(value)) >= gap) ? [...kept, value] : kept), []);
  const hasRoomForMore = pixel(10 * highest) - pixel(highest) >= 3.4 * gap;
  let ticks = spaced([0, ...multiples([1]), ...(hasRoomForMore ? multiples([2, 5]) : [])]);
  if (ticks.length < 2) ticks = spaced([...ticks, most, least]);
  return ticks.sort((a, b) => a - b);
}

// Vega would thin the values out to a lower count.
const ticksAt = (values) => ({ values, tickCount: values.length, format: ".4~r" });

// Never of no length, which would leave an axis with one number or none.
function domainOf(values, isLog) {
  const [least, most] = extent(values);
  if (most > least) return [least, most];
  if (isLog) return [least / 2, least * 2];
  const margin = Number.isInteger(least) ? 1 : Math.abs(least) / 2;
  return [least - margin, most + margin];
}

// Every number that an axis has to show.
function valuesOn(plot, name) {
  const fields = [name, `${name}2`, `${name}Lower`, `${name}Upper`];
  const values = [...plot.rows, ...plot.segments].flatMap((row) => fields.map((key) => row[key]));
  if (name === plot.measure) values.push(plot.reference, plot.mark === "bar" ? 0 : null);
  return values.filter((value) => value != null);
}

function paddingOf({ mark, segments, labelPlace, channels }, name) {
  if (channels[name].range || mark === "bar") return 0;
  const hasLabelsBeside = channels.label && labelPlace !== "inside";
  return segments.length > 0 || mark === "diagram" || hasLabelsBeside ? 24 : 12;
}

function numberAxis(plot, name, length) {
  const channel = plot.channels[name];
  const values = channel.range ?? valuesOn(plot, name);
  const { scale, stretch, title } = numberScale(channel, values);
  const domain = domainOf(values, scale.type === "log");
  const padding = Math.min(paddingOf(plot, name), length / 4);
  const pixel = pixelAlong(stretch, domain, length, padding);
  const axis = { title: wrapped(title, Math.max(length, 120), TITLE_SIZE), labelOverlap: "greedy",
    labelSeparation: name === "x" ? 4 : 0, tickCount: Math.max(3, Math.ceil(length / 60)) };
  if (values.every(Number.isInteger) && !channel.range) axis.tickMinStep = 1;
  if (scale.type) {
    const distinct = [...new Set(channel.values)].sort((a, b) => a - b);
    const isSetting = name !== plot.measure && distinct.length > 1 &&
      distinct.length <= MOST_OWN_TICKS && distinct.every((value) => Number(value.toPrecision(3)) === value);
    Object.assign(axis, ticksAt(isSetting ? distinct : logTicks(scale, domain, pixel, name === "x" ? 44 : 20)));
  }
  Object.assign(scale, { domain, padding, nice: plot.mark === "bar" && !channel.range && !scale.type });
  if (!scale.type) scale.zero = false;
  const position = { field: name, type: "quantitative", scale, axis: channel.title ? axis : null };
  return { position, pixel: name === "x" ? pixel : (value) => length - pixel(value) };
}

// Names lie flat if they fit, and are otherwise slanted or stood upright. Of too many, only some
// are written.
function categoryAxis(plot, name, length) {
  const channel = plot.channels[name];
  const { levels } = channel;
  const areNumbers = levels.every((level) => !isNaN(level));
  const flatWidth = widest(levels) + 4;
  const labelRoom = name === "x" && areNumbers ? flatWidth : 12;
  const step = Math.ceil((levels.length * labelRoom) / length);
  const spacing = (step * length) / levels.length;
  const labelAngle = name === "y" || flatWidth <= spacing ? 0 : spacing >= 20 ? -45 : -90;
  const axis = { title: wrapped(channel.title, Math.max(length, 120), TITLE_SIZE), labelAngle,
    labelExpr: levelName(name), labelLimit: 0, maxExtent: plot.nameWidth + 20,
    values: codes(channel).filter((code) => code % step === 0) };
  // Numbers grow upwards on a heat map, as on any other chart.
  const reverse = plot.mark === "heatMap" && name === "y" && areNumbers;
  return {
    position: { field: name, type: "ordinal", axis, scale: { domain: codes(channel), reverse } },
    pixel: (code) => ((code + 0.5) * length) / levels.length,
  };
}

const axisOf = (plot, name, length) =>
  (isCategorical(plot.channels[name]) ? categoryAxis : numberAxis)(plot, name, length);

// Colour from dark to light, with its legend.
function valueColour({ channels, rows, isNarrow }) {
  const values = rows.map((row) => row.value).filter((value) => value != null);
  const { scale, stretch, title } = numberScale(channels.value, values);
  const gradientLength = isNarrow ? 200 : 130;
  const legend = { title: wrapped(title, isNarrow ? 260 : 130, TITLE_SIZE), gradientLength,
    tickCount: 4, labelOverlap: "greedy", labelSeparation: 2, orient: isNarrow ? "top" : "right" };
  if (scale.type) {
    const domain = domainOf(values, scale.type === "log");
    const pixel = pixelAlong(stretch, domain, gradientLength, 0);
    Object.assign(legend, ticksAt(logTicks(scale, domain, pixel, isNarrow ? 44 : 18)));
  }
  return { field: "value", type: "quantitative", scale: { ...scale, scheme: "viridis" }, legend };
}
