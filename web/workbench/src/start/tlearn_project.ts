// Projects around tlearn's own files.
import type { Files } from "../engine/questions.js";
import { baseName, endingOf, stemOf } from "../project/paths.js";
import { newProject, type Project } from "../project/project.js";
import { bytesOf } from "../project/text.js";
import { withValue } from "../project/toml_edits.js";
import type { Value } from "../project/toml.js";
import OUTLINE from "../../starters/tlearn.toml?raw";

export interface Shape {
  inputs: number;
  hidden: number;
  outputs: number;
  hasContext: boolean;
}

function withExperiment(
  name: string,
  files: Files,
  keys: Record<string, Value | undefined>,
): Project {
  const text = Object.entries(keys).reduce(
    (so, [key, value]) => withValue(so, key.split("."), value),
    OUTLINE,
  );
  return newProject(name, new Map(files).set("experiment.toml", bytesOf(text)), "experiment.toml");
}

/** Null unless there is a .cf file. tlearn kept its options elsewhere, so they start as usual ones. */
export function projectForTlearn(files: Files): Project | null {
  const names = [...files.keys()].sort();
  const ending = (wanted: string): string[] => names.filter((name) => endingOf(name) === wanted);
  const companion = (network: string, wanted: string): string | undefined =>
    ending(wanted).find((name) => stemOf(name).toLowerCase() === stemOf(network).toLowerCase());
  const network = ending(".cf").find((name) => companion(name, ".data")) ?? ending(".cf")[0];
  if (network === undefined) return null;
  return withExperiment(baseName(stemOf(network)), files, {
    "model.project": stemOf(network),
    "training.data": companion(network, ".data") ? undefined : ending(".data")[0],
    // Patterns with resets are sequences.
    ...(companion(network, ".reset") && { "training.reset": true, "training.order": "sequential" }),
  });
}

function configuration({ inputs, hidden, outputs, hasContext }: Shape): string {
  const span = (first: number, count: number, prefix = ""): string =>
    count === 1 ? `${prefix}${first}` : `${prefix}${first}-${prefix}${first + count - 1}`;
  const [given, middle, last] = [span(1, inputs, "i"), span(1, hidden), span(hidden + 1, outputs)];
  const context = span(hidden + outputs + 1, hidden);
  const when = (condition: boolean, ...lines: string[]): string[] => (condition ? lines : []);
  return [
    "NODES:",
    `nodes = ${hidden + outputs + (hasContext ? hidden : 0)}`,
    `inputs = ${inputs}`,
    `outputs = ${outputs}`,
    outputs === 1 ? `output node is ${last}` : `output nodes are ${last}`,
    "CONNECTIONS:",
    "groups = 0",
    `${span(1, hidden + outputs)} from 0`,
    ...(hidden > 0
      ? [`${middle} from ${given}`, `${last} from ${middle}`]
      : [`${last} from ${given}`]),
    ...when(
      hasContext,
      `${middle} from ${context}`,
      `${context} from ${middle} = 1. & 1. fixed one-to-one`,
    ),
    "SPECIAL:",
    ...when(hasContext, `linear = ${context}`),
    ...when(hidden > 0, `selected = ${middle}`),
    "weight_limit = 1.0\n",
  ].join("\n");
}

/** A few rows to type over: each turns on one input, and asks for one output. */
function examplePatterns({ inputs, outputs }: Shape): string {
  const cells = (count: number, cell: (place: number) => string | number): string =>
    Array.from({ length: count }, (_, place) => cell(place)).join();
  const rows = ["first", "second"].map((item, row) =>
    [
      item,
      cells(inputs, (place) => Number(place === row)),
      cells(outputs, (place) => Number(place === row)),
    ].join(),
  );
  return [
    [
      "item",
      cells(inputs, (place) => `i${place + 1}`),
      cells(outputs, (place) => `t${place + 1}`),
    ].join(),
    ...rows,
    "",
  ].join("\n");
}

export function newNetwork(shape: Shape): Project {
  const files = new Map([
    ["network.cf", bytesOf(configuration(shape))],
    ["patterns.csv", bytesOf(examplePatterns(shape))],
  ]);
  return withExperiment("My network", files, {
    "training.data": "patterns.csv",
    ...(shape.hasContext && { "training.order": "sequential" }),
  });
}
