// An experiment in the part of an address after "#", which a browser sends to no server.
import * as v from "valibot";
import { withEngine } from "../engine/client.js";
import { Mistake } from "../engine/mistake.js";
import { isTable } from "../files/file_kinds.js";
import { readTable } from "../files/reading.js";
import { gzipped, inflated } from "../gzip.js";
import { folderOf, isWithin, namedBy, tidyPath } from "./paths.js";
import { isToml, kindOf, newProject, type Project } from "./project.js";
import { readChecked } from "./project_file.js";
import { usualJob } from "./requests.js";
import { bytesOf, textOf } from "./text.js";
import { withValue } from "./toml_edits.js";
import { leavesOf, readToml, valueAt, type Value } from "./toml.js";

export const LINK_MARK = "#link=";
/** Mail programs and course pages break longer addresses. */
const MOST_LETTERS = 8000;
/** Keys that name people's files, or may name the people. */
const PEOPLES_KEYS = [["data"], ["design", "pilot"]];
const PEOPLES_COLUMN =
  /participant|subject|infant|child|worker|prolific|latency|looking|reaction|response|correct|accura|(^|[^a-z])(rts?|meanrt|vot|rz|pp|vp|sub|subj|time|ms|age)([^a-z]|$)/i;

const Contents = v.object({
  format: v.literal(1),
  name: v.string(),
  main: v.string(),
  study: v.string(),
  files: v.array(v.tuple([v.string(), v.string()])),
});

function textsIn(value: Value | undefined): string[] {
  if (value instanceof Map) return leavesOf(value).flatMap(([, leaf]) => textsIn(leaf));
  if (Array.isArray(value)) return value.flatMap(textsIn);
  return typeof value === "string" && value !== "" ? [value] : [];
}

/** The files and folders that any of the project's experiments gives as people's. */
function peoplesPlaces({ files, study }: Project): string[] {
  const places = [...files]
    .filter(([name]) => isToml(name))
    .flatMap(([name, bytes]) => {
      const settings = readToml(textOf(bytes) ?? "");
      const written = PEOPLES_KEYS.flatMap((path) => textsIn(valueAt(settings, path)));
      return written.map((file) => namedBy(name, file));
    });
  return study.data ? [...places, study.data] : places;
}

function withoutPeople(project: Project, name: string): string {
  const text = textOf(project.files.get(name));
  if (text === null)
    throw new Mistake(`a link can carry only plain text in UTF-8, and ${name} is not`);
  if (!isToml(name)) return text;
  if (!readToml(text)) throw new Mistake(`mend the mistake in ${name} first`);
  // With its comments, among which there may be files or people that were left out.
  const uncommented = text.replace(/^\s*\[data\b.*\n((?!\s*\[).*\n?)*/gm, (section) =>
    section.replace(/^\s*#.*\n?/gm, ""),
  );
  return PEOPLES_KEYS.reduce((so, path) => withValue(so, path, undefined), uncommented);
}

/** Only these go into a link, so that a file that merely lies in the project never does. */
async function neededFiles(project: Project): Promise<string[]> {
  const { files, main } = project;
  const names = [...files.keys()];
  const isPart = (name: string): boolean =>
    name === main ||
    (kindOf(project) === "study" && isToml(name) && folderOf(name) === folderOf(main));
  const experiments = names.filter(isPart);
  const named = experiments.flatMap((name) =>
    textsIn(readToml(withoutPeople(project, name)) ?? undefined).map((text) => namedBy(name, text)),
  );
  if (usualJob(project) === "run") {
    const request = { job: "run", experiment: main } as const;
    const { answer } = await withEngine(files, (engine) => engine.ask({ ask: "check", request }));
    named.push(...answer.inputs.map((name) => namedBy(main, name)));
  }
  return names.filter(
    (name) => isPart(name) || named.some((other) => other.toLowerCase() === name.toLowerCase()),
  );
}

/** Returns what the user is to check of it: its columns, or its first line. Empty for an experiment. */
async function screened(project: Project, name: string): Promise<string> {
  const refusal = (reason: string): Mistake =>
    new Mistake(
      `the experiment needs ${name}, which ${reason}, and a link never carries people's data`,
    );
  if (isToml(name)) return "";
  if (peoplesPlaces(project).some((place) => isWithin(name, place)))
    throw refusal("is also given as people's data");
  if (!isTable(name))
    return `${name}, which begins “${withoutPeople(project, name).trim().split("\n", 1).join().slice(0, 60)}”`;
  const columns = (await readTable(project, name)).answer.table.head.map(({ text }) => text);
  const column = columns.find((text) => PEOPLES_COLUMN.test(text));
  if (column) throw refusal(`has the column "${column}"`);
  return `${name}, with the columns ${columns.join(", ")}`;
}

/** `ending` goes after the page's address. No rule can tell all data from stimuli, so the user must check `toCheck`. */
export async function linkTo(project: Project): Promise<{ ending: string; toCheck: string[] }> {
  const names = await neededFiles(project);
  const toCheck: string[] = [];
  for (const name of names) toCheck.push(await screened(project, name));
  const files = names.map((name) => [name, withoutPeople(project, name)]);
  const contents = {
    format: 1,
    name: project.name,
    main: project.main,
    study: project.study.name,
    files,
  };
  const packed = await gzipped(bytesOf(JSON.stringify(contents)));
  if (packed.length > 0.75 * MOST_LETTERS)
    throw new Mistake("this experiment is too large for a link");
  const letters = btoa(String.fromCharCode(...packed));
  return {
    ending: LINK_MARK + letters.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""),
    toCheck: toCheck.filter(Boolean),
  };
}

async function unpacked(letters: string): Promise<Uint8Array> {
  try {
    return await inflated(letters.slice(0, MOST_LETTERS).replaceAll("-", "+").replaceAll("_", "/"));
  } catch {
    throw new Mistake("this link is damaged or cut short; copy the whole of it again");
  }
}

export async function projectFromLink(link: string): Promise<Project> {
  const [, letters] = link.replace(/\s/g, "").split(LINK_MARK);
  if (letters === undefined)
    throw new Mistake(`this is not a deltalab link, which has "${LINK_MARK}" in it`);
  const { name, main, study, files } = readChecked(Contents, "this link", await unpacked(letters));
  const own = new Map(files.map(([file, text]) => [tidyPath(file), bytesOf(text)]));
  if (!own.has(main)) throw new Mistake("this link is damaged: it has no experiment");
  return newProject(name, own, main, study);
}
