// What a project asks of the engine, and the command that would ask the same of the program.
import type { Request } from "../../../src/types.js";
import { withEngine } from "../engine/client.js";
import { Mistake } from "../engine/mistake.js";
import type { Files } from "../engine/questions.js";
import { folderOf } from "./paths.js";
import { kindOf, settingsOf, type Project } from "./project.js";
import { leavesOf, valueAt, valueText } from "./toml.js";

export type JobKind = "run" | "fit" | "design" | "replicate";

export interface Work {
  request: Request;
  files: Files;
}

// The engine names a study after its folder.
export const OWN_STUDY = "my-study";

export function usualJob(project: Project): JobKind {
  const kind = kindOf(project);
  if (kind !== "experiment") return kind === "study" ? "replicate" : "design";
  const has = (key: string): boolean => valueAt(settingsOf(project), key.split(".")) !== undefined;
  // People's data then stand in for a procedure.
  return has("fit") && !["procedure.kind", "procedure.sets", "stimuli", "phases"].some(has)
    ? "fit"
    : "run";
}

export async function templateFiles(name: string): Promise<Files> {
  return (await withEngine(new Map(), (engine) => engine.ask({ ask: "template", name }))).files;
}

async function isAsPublished({ study, files, main }: Project): Promise<boolean> {
  if (study.name === "" || main !== "study.toml") return false;
  const bundled = await templateFiles(study.name);
  const isOwnCopy = ([name, bytes]: [string, Uint8Array]): boolean =>
    files.get(name)?.length === bytes.length &&
    bytes.every((byte, at) => byte === files.get(name)?.[at]);
  return [...bundled].every(isOwnCopy);
}

async function studyWork(project: Project): Promise<Work> {
  const isPublished = await isAsPublished(project);
  const prefix = isPublished || folderOf(project.main) !== "" ? "" : `${OWN_STUDY}/`;
  const { name, norms, data } = project.study;
  const request: Request = {
    job: "replicate",
    studies: [isPublished ? name : `./${prefix}${folderOf(project.main)}`.slice(0, -1)],
    ...(norms && { norms: prefix + norms }),
    ...(data && { data: prefix + data }),
  };
  return {
    request,
    files: new Map([...project.files].map(([file, bytes]) => [prefix + file, bytes])),
  };
}

export async function workFor(project: Project, job: JobKind): Promise<Work> {
  if (job === "replicate") return studyWork(project);
  return { request: { job, experiment: project.main }, files: project.files };
}

/** The same mistake, with its file named as in the project. The engine may give just a last part. */
export function placedIn(project: Project, mistake: Mistake): Mistake {
  const given = mistake.file.replace(new RegExp(`^(\\.?/)?(${OWN_STUDY}/)?`), "").toLowerCase();
  const names = [...project.files.keys()];
  const file =
    names.find((name) => name.toLowerCase() === given) ??
    names.find((name) => name.toLowerCase().endsWith(`/${given}`));
  if (file === undefined) return mistake;
  const place = mistake.line > 0 ? `${file}:${mistake.line}` : file;
  return new Mistake(`${place}: ${mistake.reason}`, file, mistake.line, mistake.isTooLarge);
}

/** For a POSIX shell; PowerShell reads single quotes alike. */
const shellWord = (text: string): string =>
  /^[\w./=-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;

// A name that begins with a dash must not be taken for an option.
const fileWord = (name: string): string => (name.startsWith("-") ? `./${name}` : name);

function designArguments(project: Project): string[] {
  const required = new Map([
    ["design.sets", "--sets"],
    ["design.size", "--size"],
  ]);
  return leavesOf(settingsOf(project)).flatMap(([path, value]) => {
    const flag = required.get(path.join("."));
    return flag ? [flag, valueText(value)] : ["--set", `${path.join(".")}=${valueText(value)}`];
  });
}

/** To be typed in a folder that has the project's files. */
export function commandFor(project: Project, job: JobKind): string {
  const { norms, data } = project.study;
  const words = {
    run: [fileWord(project.main)],
    fit: [fileWord(project.main)],
    design: designArguments(project),
    replicate: [
      `./${folderOf(project.main)}`,
      ...(norms ? ["--norms", fileWord(norms)] : []),
      ...(data ? ["--data", fileWord(data)] : []),
    ],
  }[job];
  return ["deltalab", job, ...words, "-o", "results"].map(shellWord).join(" ");
}
