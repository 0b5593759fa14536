// What every live network has.
import type { JSX } from "preact";
import type { Topic } from "../engine/questions.js";
import { goTo } from "../navigation.js";
import { DraftInput, Labelled, Select, type Option } from "../ui/inputs.js";
import { tell } from "../ui/notice.js";
import { Alert, Notes, Warnings } from "../ui/remarks.js";
import type { Session } from "./session.js";

function startAgain(session: Session, choice?: Parameters<Session["startAgain"]>[0]): void {
  const hadLearnt = session.record.value.actions.length > 0;
  const bringBack = session.startAgain(choice);
  if (hadLearnt) tell("The network has started again.", () => Promise.resolve(bringBack()));
}

export function HistoryButtons({ session }: { session: Session }): JSX.Element {
  const isNew = session.record.value.actions.length === 0;
  return (
    <>
      <button disabled={isNew} onClick={() => session.undo()}>
        Take back
      </button>
      <button disabled={isNew && !session.mistake.value} onClick={() => startAgain(session)}>
        Start again
      </button>
    </>
  );
}

export function NetworkChoice({ session }: { session: Session }): JSX.Element {
  const { point, participant } = session.record.value;
  const points = session.points.value.map((name, index): Option => [String(index), name]);
  const choose = (text: string): void =>
    /^[1-9]\d{0,5}$/.test(text.trim())
      ? startAgain(session, { participant: Number(text) })
      : tell("Participants are numbered 1, 2, 3 and so on.");
  return (
    <>
      <Labelled label="Participant">
        {(id) => (
          <DraftInput
            id={id}
            class="short"
            inputMode="numeric"
            text={String(participant)}
            onCommit={choose}
          />
        )}
      </Labelled>
      {points.length > 1 && (
        <Labelled label="Settings">
          {(id) => (
            <Select
              id={id}
              value={String(point)}
              options={points}
              onChoose={(index) => startAgain(session, { point: Number(index) })}
            />
          )}
        </Labelled>
      )}
    </>
  );
}

export function MistakeIn({
  session,
  topics,
}: {
  session: Session;
  topics: Topic[];
}): JSX.Element | null {
  const mistake = session.mistake.value;
  return mistake && topics.includes(session.lastTopic) ? <Alert mistake={mistake} /> : null;
}

export function SessionRemarks({ session }: { session: Session }): JSX.Element {
  const mistake = session.mistake.value;
  const { warnings, notes } = session.remarks.value;
  return (
    <>
      <MistakeIn session={session} topics={["open", "train", "phase", "name"]} />
      {mistake && session.lastTopic === "open" && (
        <button onClick={() => goTo("setup")}>Go to the experiment</button>
      )}
      {session.isBuilding.value && (
        <p class="help" role="status">
          Preparing the network…
        </p>
      )}
      {session.hasOlderNetwork.value && (
        <p class="help">
          The experiment has changed, so this is a new network. The last one comes back if you put
          things as they were before you go on.
        </p>
      )}
      <Warnings texts={warnings} />
      <Notes texts={notes} />
    </>
  );
}
