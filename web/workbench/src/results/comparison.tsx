// Two runs side by side, beginning with how they differed.
import type { JSX } from "preact";
import { Notes, Warnings } from "../ui/remarks.js";
import { ChartView } from "./chart_view.js";
import { hasContent, SectionFrame, SectionText } from "./page_view.js";
import type { Section } from "./page_schema.js";
import type { Run } from "./runs.js";

type Pair<T> = [T, T];

/** By title, and by their order among those of one title. */
function paired<T extends { title: string }>(left: T[], right: T[]): Pair<T | undefined>[] {
  const unmatched = [...right];
  const take = ({ title }: T): T | undefined => {
    const index = unmatched.findIndex((other) => other.title === title);
    return index < 0 ? undefined : unmatched.splice(index, 1)[0];
  };
  const pairs = left.map((own): Pair<T | undefined> => [own, take(own)]);
  return [...pairs, ...unmatched.map((other): Pair<T | undefined> => [undefined, other])];
}

function Differences({ runs }: { runs: Pair<Run> }): JSX.Element {
  const [left, right] = [new Map(runs[0].settings), new Map(runs[1].settings)];
  const keys = [...new Set([...left.keys(), ...right.keys()])].filter(
    (key) => left.get(key) !== right.get(key),
  );
  if (left.size === 0 || right.size === 0)
    return <p>A replication keeps its settings in the run.json of each of its experiments.</p>;
  if (keys.length === 0) return <p>Nothing: they had the same settings, seed and files.</p>;
  return (
    <div class="scroll" tabIndex={0} role="group" aria-label="Settings that differ">
      <table class="data">
        <thead>
          <tr>
            <th>setting</th>
            <th>{runs[0].name}</th>
            <th>{runs[1].name}</th>
          </tr>
        </thead>
        <tbody>
          {keys.map((key) => (
            <tr key={key}>
              <th scope="row">{key}</th>
              <td>{left.get(key) ?? "not set"}</td>
              <td>{right.get(key) ?? "not set"}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function SectionPair({
  sections,
  runs,
}: {
  sections: Pair<Section | undefined>;
  runs: Pair<Run>;
}): JSX.Element | null {
  const either = sections[0] ?? sections[1];
  const charts = paired(sections[0]?.charts ?? [], sections[1]?.charts ?? []);
  return either ? (
    <SectionFrame section={either}>
      <div class="pair">
        {sections.map((section, side) => (
          <div key={side}>
            <p class="run-mark">{runs[side]?.name}</p>
            {section ? (
              <SectionText section={section} />
            ) : (
              <p class="faint">It has no such part.</p>
            )}
          </div>
        ))}
        {charts.flatMap((pair, row) =>
          pair.map((chart, side) => (
            <div key={`${row} ${side}`}>
              {chart && <ChartView chart={chart} beside={pair[1 - side]} />}
            </div>
          )),
        )}
      </div>
    </SectionFrame>
  ) : null;
}

export function Comparison({ runs }: { runs: Pair<Run> }): JSX.Element {
  const sections = paired(
    runs[0].page.sections.filter(hasContent),
    runs[1].page.sections.filter(hasContent),
  );
  return (
    <>
      <section class="card">
        <h3>What differed</h3>
        <Differences runs={runs} />
      </section>
      <section class="card">
        <h3>What was found</h3>
        <div class="pair">
          {runs.map((run) => (
            <div key={run.id}>
              <p class="run-mark">{run.name}</p>
              <Warnings texts={run.warnings} />
              <Notes texts={run.findings} />
            </div>
          ))}
        </div>
      </section>
      {sections.map((pair, index) => (
        <SectionPair key={index} sections={pair} runs={runs} />
      ))}
    </>
  );
}
