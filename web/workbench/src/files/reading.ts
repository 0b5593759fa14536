import { withEngine } from "../engine/client.js";
import type { Answer, Reply } from "../engine/questions.js";
import { isWithin, namedBy } from "../project/paths.js";
import { settingsOf, type Project } from "../project/project.js";
import { leavesOf, valueAt } from "../project/toml.js";

/** The keys that say how the file is to be read: those of the section that names it. */
function readingKeys(project: Project, name: string): { section: string; settings: object } {
  const settings = settingsOf(project);
  const names = (value: unknown): boolean =>
    typeof value === "string" && isWithin(name, namedBy(project.main, value));
  const section =
    leavesOf(settings).find(([, value]) => [value].flat().some(names))?.[0][0] ?? "data";
  const own = leavesOf(valueAt(settings, [section])).map(
    ([path, value]) => [path.join("."), value] as const,
  );
  return { section, settings: { [section]: Object.fromEntries(own) } };
}

/** One of the project's files, as the engine reads a table. */
export function readTable(
  project: Project,
  name: string,
  signal?: AbortSignal,
): Promise<Reply<Answer<"table">>> {
  const files = new Map([...project.files].filter(([other]) => other === name));
  return withEngine(
    files,
    (engine) => engine.ask({ ask: "table", file: name, ...readingKeys(project, name) }),
    signal,
  );
}
