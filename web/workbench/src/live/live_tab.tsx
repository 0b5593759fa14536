import type { JSX } from "preact";
import type { Incoming } from "../files/incoming.js";
import { endingOf } from "../project/paths.js";
import type { Project } from "../project/project.js";
import type { Session } from "./session.js";
import { SpeakerScreen } from "./speaker_screen.js";
import { SpeakerSession } from "./speaker_session.js";
import { TlearnScreen } from "./tlearn_screen.js";
import { TlearnSession } from "./tlearn_session.js";

const SESSIONS = new Map<string, new (project: Project) => Session>([
  ["tlearn", TlearnSession],
  ["naming", SpeakerSession],
]);

export const canBeWatched = (family: string): boolean => SESSIONS.has(family);

// It outlasts a visit to another tab.
let latest: Session | undefined;

function sessionFor(project: Project, family: string): Session | undefined {
  const Kind = SESSIONS.get(family);
  if (!Kind) return undefined;
  if (
    latest instanceof Kind &&
    latest.project.id === project.id &&
    latest.project.revision === project.revision
  )
    return latest;
  latest?.end();
  latest = new Kind(project);
  void latest.resume();
  return latest;
}

export const catchUpLive = async (): Promise<void> => latest?.resume();

/** False unless they are one weight file, and the network can take that. */
export async function loadDroppedWeights([first, ...others]: Incoming): Promise<boolean> {
  const session = latest;
  if (
    !first ||
    others.length > 0 ||
    endingOf(first[0]) !== ".wts" ||
    !(session instanceof TlearnSession)
  )
    return false;
  session.loadWeights(first[0], await first[1].arrayBuffer());
  return true;
}

export function LiveTab({ project, family }: { project: Project; family: string }): JSX.Element {
  const session = sessionFor(project, family);
  if (session instanceof TlearnSession)
    return <TlearnScreen key={project.revision} session={session} />;
  if (session instanceof SpeakerSession)
    return <SpeakerScreen key={project.revision} session={session} />;
  return (
    <p class="card">
      This kind of model cannot be watched as it learns. Its report shows the course of learning.
    </p>
  );
}
