// What can be done to a network between stretches of training.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { endingOf } from "../project/paths.js";
import { settingsOf } from "../project/project.js";
import { valueAt } from "../project/toml.js";
import { ChartView } from "../results/chart_view.js";
import { numberOrText } from "../setup/typed_values.js";
import { FileButton, Labelled } from "../ui/inputs.js";
import { attempt } from "../ui/notice.js";
import { counted } from "../ui/wording.js";
import { MistakeIn } from "./session_controls.js";
import type { TlearnSession } from "./tlearn_session.js";

interface Props {
  session: TlearnSession;
}

const LESION_FIELDS = [
  { key: "nodes", label: "Nodes", example: "1-3,7" },
  { key: "connections", label: "Or connections", example: "3 from 1-2" },
  { key: "share", label: "Share of them", example: "1" },
];

export function LesionPanel({ session }: Props): JSX.Element {
  const [typed, setTyped] = useState<Record<string, string>>({});
  const given = Object.entries(typed).filter(([, text]) => text.trim() !== "");
  const cut = (event: Event): void => {
    event.preventDefault();
    const value = (key: string, text: string): string | number =>
      key === "share" ? numberOrText(text) : text;
    const lesion = Object.fromEntries(given.map(([key, text]) => [key, value(key, text.trim())]));
    session.act({ ask: "lesion", keys: given.length > 0 ? { lesion } : {} });
  };
  const isOwn = given.length === 0 && session.wiring.value?.hasLesion;
  return (
    <form class="card" aria-label="Lesion" onSubmit={cut}>
      <h2>Lesion</h2>
      <p class="help">
        What you cut stays cut while the network learns again. A share of 0.5 cuts a random half.
      </p>
      <div class="row ends">
        {LESION_FIELDS.map(({ key, label, example }) => (
          <Labelled key={key} label={label}>
            {(id) => (
              <input
                id={id}
                class="short"
                type="text"
                placeholder={example}
                value={typed[key] ?? ""}
                onInput={({ currentTarget }) => setTyped({ ...typed, [key]: currentTarget.value })}
              />
            )}
          </Labelled>
        ))}
        <button type="submit">{isOwn ? "Cut as the experiment does" : "Cut"}</button>
      </div>
      <MistakeIn session={session} topics={["lesion"]} />
    </form>
  );
}

export function WeightFilePanel({ session }: Props): JSX.Element {
  const { project } = session;
  const name = valueAt(settingsOf(project), ["model", "project"]);
  const own = [...project.files].filter(([file]) => endingOf(file) === ".wts");
  const pick = ([file]: File[]): void =>
    attempt(async () => file && session.loadWeights(file.name, await file.arrayBuffer()));
  return (
    <section class="card" aria-label="Weight files">
      <h2>Weight files</h2>
      <p class="help">These are tlearn's own .wts files.</p>
      <div class="row">
        <button onClick={() => session.saveWeights(typeof name === "string" ? name : "network")}>
          Save weights
        </button>
        <FileButton onPick={pick}>Load weights</FileButton>
        {own.map(([file, bytes]) => (
          <button key={file} onClick={() => session.loadWeights(file, bytes)}>
            Load {file}
          </button>
        ))}
      </div>
      <MistakeIn session={session} topics={["load", "weightFile"]} />
    </section>
  );
}

export function ClusterPanel({ session }: Props): JSX.Element {
  const clusters = session.clusters.value;
  return (
    <section class="card" aria-label="Hidden states">
      <h2>Hidden states</h2>
      <div class="row">
        <button onClick={() => session.cluster()}>Cluster</button>
        <span class="help">
          {clusters
            ? `After ${counted(session.state.value?.sweeps ?? 0, "sweep")}.`
            : "See which items the hidden nodes treat alike."}
        </span>
      </div>
      <MistakeIn session={session} topics={["cluster"]} />
      {clusters && <h3 class="unseen">Charts</h3>}
      <div class="charts">
        {clusters?.map((chart) => (
          <ChartView key={chart.title} chart={chart} />
        ))}
      </div>
    </section>
  );
}
