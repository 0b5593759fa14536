import type { JSX } from "preact";
import type { Trial } from "../engine/questions.js";
import { signed } from "../ui/wording.js";
import { HistoryButtons, NetworkChoice, SessionRemarks } from "./session_controls.js";
import type { Speaker, SpeakerSession } from "./speaker_session.js";

const DECIMALS = 2;
const LEAST_SHOWN = 0.5 * 10 ** -DECIMALS;
const MOST_TRIALS_LISTED = 8;

const timeText = (time: number | null | undefined): string => time?.toFixed(DECIMALS) ?? "misnamed";

function Words({ session, speaker }: { session: SpeakerSession; speaker: Speaker }): JSX.Element {
  const all = speaker.sets.flatMap(({ words }) => words);
  const button = (word: string): JSX.Element => {
    const [first, now] = [speaker.firstTimes, speaker.times].map(
      (times) => times[all.indexOf(word)],
    );
    const change = now == null || first == null ? 0 : now - first;
    const way = Math.abs(change) < LEAST_SHOWN ? "" : change > 0 ? "slower" : "faster";
    return (
      <button key={word} class={`word ${way}`} onClick={() => session.act({ ask: "name", word })}>
        <b>{word}</b>
        <small>{timeText(now)}</small>
        <small class="change">{way && `${Math.abs(change).toFixed(DECIMALS)} ${way}`}</small>
      </button>
    );
  };
  return (
    <section class="card" aria-label="Pictures">
      <h2>Choose a picture to name</h2>
      <p class="help">
        Under each word is the time that it would take next, without noise, and how that has changed
        since training. The model counts time in {speaker.unit}s.
      </p>
      {speaker.sets.map(({ name, words }, index) => (
        <div key={index} class="word-set">
          {speaker.sets.length > 1 && <h3>{name || "other words"}</h3>}
          <div class="row">{words.map(button)}</div>
        </div>
      ))}
    </section>
  );
}

function Rivals({ trial }: { trial: Trial }): JSX.Element {
  const largest =
    Math.max(...trial.inputs.map(({ before, after }) => Math.abs(after - before))) || 1;
  return (
    <>
      <p class="help">
        The input that this picture gives to its own word and to its strongest rivals. Naming it
        changed their connections.
      </p>
      <table class="data outputs">
        <thead>
          <tr>
            <th>Word</th>
            <th>Before</th>
            <th>After</th>
            <th colSpan={2}>Change</th>
          </tr>
        </thead>
        <tbody>
          {trial.inputs.map(({ word, before, after }) => (
            <tr key={word}>
              <th scope="row">{word}</th>
              <td class="number">{before.toFixed(3)}</td>
              <td class="number">{after.toFixed(3)}</td>
              <td class="number">{signed(after - before, 3)}</td>
              <td class="bar-cell">
                <span
                  class={after < before ? "bar falls" : "bar rises"}
                  style={{ width: `${(50 * Math.abs(after - before)) / largest}%` }}
                />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

function outcome({ picture, response, time }: Trial, unit: string): string {
  if (response === "") return `${picture}: no response`;
  return `${picture}: ${response === picture ? "named" : `called “${response}”`} in ${timeText(time)} ${unit}s`;
}

function Trials({ speaker: { trials, unit } }: { speaker: Speaker }): JSX.Element {
  const last = trials.at(-1);
  const listed = trials.slice(-MOST_TRIALS_LISTED);
  return (
    <section class="card side" aria-label="The last trial">
      <h2 aria-live="polite">{last ? outcome(last, unit) : "The network has learnt its words"}</h2>
      {!last && (
        <p>
          Name a picture, and watch what happens to the other words of its set. Then name one of
          those.
        </p>
      )}
      {last && last.inputs.length > 0 && <Rivals trial={last} />}
      {trials.length > 1 && (
        <>
          <h3>The trials so far, with their noise</h3>
          <ol class="notes" start={trials.length - listed.length + 1}>
            {listed.map((trial, index) => (
              <li key={index}>{outcome(trial, unit)}</li>
            ))}
          </ol>
        </>
      )}
    </section>
  );
}

export function SpeakerScreen({ session }: { session: SpeakerSession }): JSX.Element {
  const speaker = session.speaker.value;
  return (
    <div class="stack">
      <section class="card" aria-label="The speaker">
        <div class="row ends spread">
          <div class="row">
            <HistoryButtons session={session} />
          </div>
          <div class="row ends">
            <NetworkChoice session={session} />
          </div>
        </div>
        <SessionRemarks session={session} />
      </section>
      {speaker && (
        <div class="live-grid">
          <Words session={session} speaker={speaker} />
          <Trials speaker={speaker} />
        </div>
      )}
    </div>
  );
}
