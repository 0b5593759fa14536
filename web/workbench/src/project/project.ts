// A project is a folder of files, of which one says what to do.
import * as v from "valibot";
import type { Files } from "../engine/questions.js";
import { baseName, endingOf } from "./paths.js";
import { textOf } from "./text.js";
import { readToml, type Table } from "./toml.js";

/** The bundled study that a project began as, and the files for a study's --norms and --data. */
export const Study = v.object({ name: v.string(), norms: v.string(), data: v.string() });

/** All but the files. */
export interface ProjectHeading {
  id: string;
  name: string;
  /** The experiment, the request for a design, or the study.toml that is in hand. */
  main: string;
  study: v.InferOutput<typeof Study>;
  /** The same just as long as all but the name is. */
  revision: string;
  /** Milliseconds since 1970. */
  changed: number;
}

export interface Project extends ProjectHeading {
  files: Files;
}

export type Kind = "experiment" | "design" | "study";

export const newId = (): string =>
  [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");

export const isToml = (name: string): boolean => endingOf(name) === ".toml";

/** The one of `names` that a newcomer would want first; undefined if none is TOML. */
export function likelyMain(names: Iterable<string>): string | undefined {
  const rank = (name: string): number =>
    3 * name.split("/").length - ["experiment.toml", "study.toml"].indexOf(baseName(name));
  return [...names].filter(isToml).sort((a, b) => rank(a) - rank(b))[0];
}

export function newProject(name: string, files: Files, main: string, study = ""): Project {
  const heading = { id: newId(), name, main, revision: newId(), changed: Date.now() };
  return { ...heading, study: { name: study, norms: "", data: "" }, files };
}

export const mainText = (project: Project): string => textOf(project.files.get(project.main)) ?? "";

const parsed = new WeakMap<Uint8Array, Table | null>();

/** Null while the file is not TOML. It is shared, and must not be changed. */
export function settingsOf(project: Project): Table | null {
  const bytes = project.files.get(project.main) ?? new Uint8Array();
  if (!parsed.has(bytes)) {
    const text = textOf(bytes);
    parsed.set(bytes, text === null ? null : readToml(text));
  }
  return parsed.get(bytes) ?? null;
}

export function kindOf(project: Project): Kind {
  if (baseName(project.main) === "study.toml") return "study";
  // By its text, so that a half-typed line does not change the screen.
  return /^\s*(\[\s*design\s*[\].]|design\s*[.=])/m.test(mainText(project))
    ? "design"
    : "experiment";
}
