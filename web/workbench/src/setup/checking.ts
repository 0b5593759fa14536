// What the engine makes of the open project, kept up to date.
import { withEngine } from "../engine/client.js";
import type { Mistake } from "../engine/mistake.js";
import type { Answer, Field, Form, Reply } from "../engine/questions.js";
import { kindOf, mainText, type Project } from "../project/project.js";
import { placedIn, workFor, type JobKind } from "../project/requests.js";
import { pathAtLine } from "../project/toml.js";
import { useAnswer, type Pending } from "../ui/use_answer.js";

export type Check = Pending<Reply<Answer<"check">> | undefined>;

/** The last good one, while the file is not TOML. A study has none. */
export function useForm(project: Project): Pending<Form | undefined> {
  const { main, files } = project;
  const bytes = files.get(main) ?? new Uint8Array();
  return useAnswer(
    async (signal) => {
      if (kindOf(project) === "study") return undefined;
      const question = { ask: "form", experiment: main } as const;
      return (await withEngine(new Map([[main, bytes]]), (engine) => engine.ask(question), signal))
        .answer;
    },
    [main, bytes],
    60,
  );
}

/** Null checks nothing. */
export function useCheck(project: Project, job: JobKind | null): Check {
  const ask = async (signal: AbortSignal): Promise<Check["value"]> => {
    if (job === null) return undefined;
    const { request, files } = await workFor(project, job);
    return withEngine(files, (engine) => engine.ask({ ask: "check", request }), signal);
  };
  const check = useAnswer(ask, [project.revision, job], 250);
  // What was said of an earlier state could point at the wrong line.
  if (check.isPending) return { isPending: true };
  return check.mistake ? { isPending: false, mistake: placedIn(project, check.mistake) } : check;
}

/** The message, with its place unless a field shows that. */
export const shownAtField = (project: Project, mistake: Mistake): string =>
  mistake.file === project.main ? mistake.reason : mistake.message;

/** By its line, or else by the first key that its message names, which may be the remedy. */
export function fieldAtFault(
  project: Project,
  fields: Field[],
  mistake?: Mistake,
): Field | undefined {
  if (!mistake) return undefined;
  const key =
    mistake.file === project.main ? pathAtLine(mainText(project), mistake.line).join(".") : "";
  // An unknown key's message names the one that was meant, and that one is not at fault.
  const named = mistake.reason.startsWith("unknown key")
    ? []
    : (mistake.reason.match(/\b[a-z_]+(\.[a-z_]+)+/g) ?? []);
  const advised = /\[(\w+)\], as in (\w+) =/.exec(mistake.reason)?.slice(1).join(".") ?? "";
  const holds = (inner: string): Field | undefined =>
    fields.find((field) => `${inner}.`.startsWith(`${field.key}.`));
  return [advised, key, ...named].map(holds).find(Boolean);
}
