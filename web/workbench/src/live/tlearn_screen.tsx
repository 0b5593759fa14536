import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { numberOrText } from "../setup/typed_values.js";
import { DraftInput, Labelled, plainOptions, Select } from "../ui/inputs.js";
import { counted } from "../ui/wording.js";
import { Canvas, type Surface } from "./canvas.js";
import { paintErrors } from "./error_picture.js";
import { MOST_LINES, nodeAt, paintNetwork } from "./network_picture.js";
import { PatternPanel } from "./pattern_panel.js";
import { HistoryButtons, NetworkChoice, SessionRemarks } from "./session_controls.js";
import type { NetworkState, SPEEDS, TlearnSession, Wiring } from "./tlearn_session.js";
import { ClusterPanel, LesionPanel, WeightFilePanel } from "./tlearn_tools.js";
import { paintWeights, weightAt } from "./weight_picture.js";

interface Props {
  session: TlearnSession;
}

const SPEED_NAMES: [keyof typeof SPEEDS, string][] = [
  ["slow", "2 sweeps a second"],
  ["brisk", "30 sweeps a second"],
  ["steady", "steady"],
  ["fastest", "fastest"],
];

function LearningField({
  session,
  name,
  label,
  usual,
}: Props & { name: string; label: string; usual: number }): JSX.Element {
  const value = session.keys.value.model?.[name] ?? Number(usual.toPrecision(6));
  const set = (text: string): void => session.setLearning(name, numberOrText(text));
  return (
    <Labelled label={label}>
      {(id) => (
        <DraftInput id={id} class="short" inputMode="decimal" text={String(value)} onCommit={set} />
      )}
    </Labelled>
  );
}

function Controls({ session }: Props): JSX.Element {
  const wiring = session.wiring.value;
  const isTraining = session.isTraining.value;
  const cannotTrain = session.isBuilding.value || !wiring;
  const count = useComputed(() => counted(session.state.value?.sweeps ?? 0, "sweep"));
  return (
    <section class="card" aria-label="Training">
      <div class="row ends spread">
        <div class="row">
          <button
            class="primary"
            disabled={cannotTrain}
            onClick={() => (isTraining ? session.pause() : session.train())}
          >
            {isTraining ? "Pause" : "Train"}
          </button>
          <button disabled={cannotTrain} onClick={() => session.step()}>
            One sweep
          </button>
          <HistoryButtons session={session} />
          <b class="count">{count}</b>
        </div>
        <div class="row ends">
          <Labelled label="Speed">
            {(id) => (
              <Select
                id={id}
                value={session.speed.value}
                options={SPEED_NAMES}
                onChoose={(speed) => (session.speed.value = speed as keyof typeof SPEEDS)}
              />
            )}
          </Labelled>
          {wiring && (
            <LearningField
              session={session}
              name="learning_rate"
              label="Learning rate"
              usual={wiring.learningRate}
            />
          )}
          {wiring && (
            <LearningField
              session={session}
              name="momentum"
              label="Momentum"
              usual={wiring.momentum}
            />
          )}
          {wiring && wiring.phases.length > 0 && (
            <Labelled label="Phase">
              {(id) => (
                <Select
                  id={id}
                  value={session.phase.value}
                  options={plainOptions(wiring.phases)}
                  onChoose={(name) => session.act({ ask: "phase", name })}
                />
              )}
            </Labelled>
          )}
          <NetworkChoice session={session} />
        </div>
      </div>
      <SessionRemarks session={session} />
    </section>
  );
}

function Pictures({ session }: Props): JSX.Element {
  const activations = (): number[] => session.shown.value?.view.activations ?? [];
  const painter =
    (paint: (surface: Surface, wiring: Wiring, state: NetworkState) => void) =>
    (surface: Surface): void => {
      const [wiring, state] = [session.wiring.value, session.state.value];
      if (wiring && state) paint(surface, wiring, state);
    };
  const wiring = session.wiring.value;
  const weights = (): Float32Array => session.state.value?.weights ?? new Float32Array();
  return (
    <div class="live-grid of-three">
      <section class="card" aria-label="The network">
        <h2>The network</h2>
        <Canvas
          label="The network's nodes and connections"
          paint={painter((...parts) => paintNetwork(...parts, activations()))}
          describe={(...place) => nodeAt(wiring?.units ?? [], activations(), ...place)}
        />
        <p class="help">
          Activation flows upwards, and an active node is filled. Blue weights are positive and red
          ones negative.
          {(wiring?.from.length ?? 0) > MOST_LINES && " Only the strongest are drawn."}
        </p>
      </section>
      <section class="card" aria-label="Error">
        <h2>Error</h2>
        <Canvas
          label="The error over the sweeps so far"
          paint={painter((surface, _, state) => paintErrors(surface, state, session.stretch))}
        />
        <p class="help">
          The typical distance between the outputs and their targets in training (RMS error). A
          sweep is one pattern.
        </p>
      </section>
      <section class="card" aria-label="Weights">
        <h2>Weights</h2>
        <Canvas
          label="Every weight, as a square"
          paint={painter((surface, own, state) => paintWeights(surface, own, state.weights))}
          describe={(...place) => (wiring ? weightAt(wiring, weights(), ...place) : "")}
        />
        <p class="help">
          A square's area is a weight's size, as a share of the largest. Point at one to read it.
        </p>
      </section>
      <PatternPanel session={session} />
      <LesionPanel session={session} />
      <WeightFilePanel session={session} />
    </div>
  );
}

export function TlearnScreen({ session }: Props): JSX.Element {
  useEffect(() => () => session.pause(), [session]);
  return (
    <div class="stack">
      <Controls session={session} />
      {session.wiring.value && (
        <>
          <Pictures session={session} />
          <ClusterPanel session={session} />
        </>
      )}
    </div>
  );
}
