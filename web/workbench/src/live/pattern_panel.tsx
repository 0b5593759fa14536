// The pattern on show: what went in, and what came out.
import type { JSX } from "preact";
import type { SweepView, Unit } from "../engine/questions.js";
import { DraftInput } from "../ui/inputs.js";
import { whole } from "../ui/wording.js";
import { unitName } from "./network_picture.js";
import { MistakeIn } from "./session_controls.js";
import type { Shown, TlearnSession } from "./tlearn_session.js";

const MOST_OUTPUTS = 6;

function inputText({ item, activations }: SweepView, units: Unit[]): string {
  const numbers = activations.filter((_, slot) => units[slot]?.role === "input");
  return item || numbers.map((number) => Number(number.toPrecision(3))).join(" ");
}

function Outputs({ view, units }: { view: SweepView; units: Unit[] }): JSX.Element {
  const all = units
    .flatMap((unit, slot) =>
      unit.role === "output" ? [{ unit, activation: view.activations[slot] ?? 0 }] : [],
    )
    .map((output, index) => ({ ...output, target: view.targets[index] }));
  const weight = ({ activation, target }: (typeof all)[number]): number =>
    Math.max(activation, target ?? 0);
  const shown =
    all.length > MOST_OUTPUTS
      ? all.toSorted((a, b) => weight(b) - weight(a)).slice(0, MOST_OUTPUTS)
      : all;
  // The target is always among them, but in its true place.
  if (shown !== all) shown.sort((a, b) => b.activation - a.activation);
  return (
    <table class="data outputs">
      <thead>
        <tr>
          <th>{shown.length < all.length ? "Strongest, and target" : "Output node"}</th>
          <th colSpan={2}>Activation</th>
          <th>Target</th>
        </tr>
      </thead>
      <tbody>
        {shown.map(({ unit, activation, target }, row) => (
          <tr key={row}>
            <th scope="row">{unitName(unit)}</th>
            <td class="number">{activation.toFixed(3)}</td>
            <td class="bar-cell">
              <span class="bar" style={{ width: `${100 * Math.min(1, Math.abs(activation))}%` }} />
            </td>
            <td class="number">{target == null ? "" : Number(target.toPrecision(3))}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function headline(shown: Shown, patterns: number): string {
  if (shown.of !== "test")
    return shown.of === "probe" ? "Your probe" : "The last sweep, before it was learnt from";
  const score =
    shown.accuracy === null
      ? ""
      : ` Over all of them, ${Math.round(1000 * shown.accuracy) / 10}% are right, and the error is ${shown.error?.toFixed(3) ?? ""}.`;
  return `Test pattern ${whole(shown.pattern + 1)} of ${whole(patterns)}.${score}`;
}

function Reading({ session }: { session: TlearnSession }): JSX.Element | null {
  const [shown, wiring] = [session.shown.value, session.wiring.value];
  if (!shown || !wiring) return null;
  const { view } = shown;
  return (
    <div class="reading">
      <p class="help" aria-live={shown.of === "training" ? "off" : "polite"}>
        {headline(shown, wiring.testPatterns)}
      </p>
      <dl class="symbols">
        <div>
          <dt>Input</dt>
          <dd>{inputText(view, wiring.units)}</dd>
        </div>
        {view.response && (
          <div>
            <dt>Response</dt>
            <dd>{view.response}</dd>
          </div>
        )}
        {view.target && (
          <div>
            <dt>Target</dt>
            <dd>{view.target}</dd>
          </div>
        )}
        {view.correct !== null && (
          <div>
            <dt>Verdict</dt>
            <dd>{view.correct ? "✓ right" : "✗ wrong"}</dd>
          </div>
        )}
      </dl>
      <Outputs view={view} units={wiring.units} />
    </div>
  );
}

export function PatternPanel({ session }: { session: TlearnSession }): JSX.Element {
  const count = session.wiring.value?.testPatterns ?? 1;
  const turn = (way: number): void => {
    const shown = session.shown.peek();
    session.test(shown?.of === "test" ? (shown.pattern + way + count) % count : 0);
  };
  return (
    <section class="card" aria-label="Patterns">
      <h2>Patterns</h2>
      <div class="row">
        <button onClick={() => turn(-1)}>Previous</button>
        <button onClick={() => turn(1)}>Next</button>
        <DraftInput
          class="grow"
          aria-label="Probe with an input of your own"
          placeholder="Probe: type an input and press Enter"
          text=""
          onCommit={(input) => session.probe(input)}
        />
      </div>
      <MistakeIn session={session} topics={["test", "probe"]} />
      <Reading session={session} />
    </section>
  );
}
