// A report as data (src/page/page.h). It may come out of someone else's project file, so nothing
// is drawn that does not fit these.
import * as v from "valibot";

const texts = v.array(v.string());
const numbers = v.array(v.nullable(v.number()));

const Row = v.array(
  v.object({
    text: v.string(),
    spread: v.string(),
    style: v.picklist(["", "number", "sentence", "verdict", "verdict holds", "verdict fails"]),
    isHeading: v.boolean(),
    link: v.optional(v.string()),
  }),
);

const ShownTable = v.object({
  title: v.string(),
  caption: v.string(),
  head: Row,
  rows: v.array(Row),
});
const ShownChart = v.object({
  title: v.string(),
  caption: v.string(),
  json: v.string(),
  anchor: v.optional(v.string()),
});

const Section = v.object({
  title: v.string(),
  text: texts,
  warnings: texts,
  tables: v.array(ShownTable),
  charts: v.array(ShownChart),
  collapsed: v.boolean(),
});

export const Page = v.object({
  title: v.string(),
  lead: texts,
  warnings: texts,
  sections: v.array(Section),
});

// Channels' names and a chart's numbers end up in Vega's expressions. Its texts never do.
const Channels = v.record(
  v.pipe(v.string(), v.regex(/^[a-z]+\d*$/)),
  v.object({
    title: v.string(),
    values: numbers,
    levels: v.optional(texts),
    lower: v.optional(numbers),
    upper: v.optional(numbers),
    log: v.optional(v.boolean()),
    range: v.optional(v.array(v.number())),
  }),
);

/** What a ShownChart's `json` holds: see src/page/chart_json.cpp. */
export const Chart = v.object({
  title: v.string(),
  mark: v.picklist(["line", "point", "bar", "heatMap", "hinton", "diagram"]),
  labelPlace: v.picklist(["right", "above", "inside", "left"]),
  width: v.number(),
  height: v.number(),
  notes: texts,
  channels: v.optional(Channels),
  segments: v.optional(Channels),
  reference: v.nullish(v.number()),
});

export type Row = v.InferOutput<typeof Row>;
export type ShownTable = v.InferOutput<typeof ShownTable>;
export type ShownChart = v.InferOutput<typeof ShownChart>;
export type Section = v.InferOutput<typeof Section>;
export type Page = v.InferOutput<typeof Page>;
export type Chart = v.InferOutput<typeof Chart>;
