import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { drawingOf, imageAddress, measureOf, parseChart } from "report-charts";
import * as v from "valibot";
import embed, { type Result } from "vega-embed";
import { fileNameFor } from "../project/paths.js";
import { downloadAddress } from "../ui/download.js";
import { attempt } from "../ui/notice.js";
import { Chart, type ShownChart } from "./page_schema.js";

const readChart = ({ json }: ShownChart): Chart => v.parse(Chart, parseChart(json));

/** Has what is measured in `chart` drawn on a scale that also fits `other`. */
function shareScale(chart: Chart, other: Chart): void {
  if (!chart.channels || !other.channels || !["line", "bar", "point"].includes(chart.mark)) return;
  const measure = measureOf(chart);
  const [own, theirs] = [chart.channels[measure], other.channels[measure]];
  if (
    !own ||
    own.title !== theirs?.title ||
    [own, theirs].some((each) => each.log ?? each.range ?? each.levels)
  )
    return;
  const marked = [chart.reference ?? null, chart.mark === "bar" ? 0 : null];
  const all = [own, theirs].flatMap(({ values, lower, upper }) => [
    ...values,
    ...(lower ?? []),
    ...(upper ?? []),
    ...marked,
  ]);
  const numbers = all.filter((value) => value !== null);
  const least = numbers.reduce((a, b) => Math.min(a, b), Infinity);
  const most = numbers.reduce((a, b) => Math.max(a, b), -Infinity);
  if (most > least) own.range = [least - 0.05 * (most - least), most + 0.05 * (most - least)];
}

interface Drawing {
  embedded?: Result;
  notes: string[];
}

async function draw(holder: HTMLElement, shown: ShownChart, beside?: ShownChart): Promise<Drawing> {
  const chart = readChart(shown);
  if (beside) shareScale(chart, readChart(beside));
  const room = holder.closest(".pair > div, .charts")?.clientWidth;
  const { spec, options, notes } = drawingOf(chart, room || undefined);
  if (!spec) return { notes: ["There are no values to draw."] };
  // With `ast`, Vega interprets its expressions. The page's policy forbids compiling them.
  return { embedded: await embed(holder, spec, { ...options, ast: true }), notes };
}

// One at a time, with a turn for the page in between.
let queue: Promise<unknown> = Promise.resolve();
function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const done = queue.then(() => new Promise((resume) => setTimeout(resume))).then(work);
  queue = done.catch(() => undefined);
  return done;
}

/** It is drawn when it comes near the window. */
export function ChartView({
  chart,
  beside,
}: {
  chart: ShownChart;
  beside?: ShownChart;
}): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  const [drawing, setDrawing] = useState<Drawing | null>(null);
  useEffect(() => {
    const target = document.createElement("div");
    target.ariaHidden = "true"; // its holder has the name
    let drawn: Promise<Drawing> | undefined;
    const watcher = new IntersectionObserver(
      (entries) => {
        if (drawn || !entries.some((entry) => entry.isIntersecting)) return;
        drawn = inTurn(() =>
          target.isConnected ? draw(target, chart, beside) : Promise.resolve({ notes: [] }),
        ).catch(() => ({ notes: ["This chart could not be drawn."] }));
        void drawn.then((done) => target.isConnected && setDrawing(done));
      },
      { rootMargin: "600px" },
    );
    holder.current?.append(target);
    watcher.observe(holder.current ?? target);
    return () => {
      watcher.disconnect();
      target.remove();
      void drawn?.then(({ embedded }) => embedded?.finalize());
    };
  }, [chart.json, beside?.json]);

  const save = (format: "svg" | "png"): void =>
    attempt(async () => {
      const view = drawing?.embedded?.view;
      if (view)
        downloadAddress(`${fileNameFor(chart.title)}.${format}`, await imageAddress(view, format));
    });
  return (
    <figure
      class="chart"
      data-anchor={chart.anchor}
      data-state={drawing ? (drawing.embedded ? "drawn" : "blank") : "waiting"}
    >
      <h4>{chart.title}</h4>
      <div class="paper" ref={holder} role="img" aria-label={chart.title} />
      <figcaption>
        {[chart.caption, ...(drawing?.notes ?? [])].join(" ")}
        <span class="row">
          <button class="quiet" onClick={() => save("svg")}>
            Save SVG
          </button>
          <button class="quiet" onClick={() => save("png")}>
            Save PNG
          </button>
        </span>
      </figcaption>
    </figure>
  );
}
