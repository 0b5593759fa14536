// The keys of the main file, a section at a time.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Mistake } from "../engine/mistake.js";
import type { Field, Form } from "../engine/questions.js";
import { mainText, type Project } from "../project/project.js";
import { pathAtLine, valueAt, type Table } from "../project/toml.js";
import { counted, inWords } from "../ui/wording.js";
import { fieldAtFault, shownAtField } from "./checking.js";
import { FieldView, type FieldProps } from "./field.js";
import { byLabel, sweptEntries } from "./table_controls.js";

export interface FormProps {
  project: Project;
  settings: Table;
  form: Form;
  mistake?: Mistake;
}

/** The id of the list of the data's columns, where there is one. */
export const DATA_COLUMNS = "data-columns";

const GENERAL = "general";
/** In the order in which a method section would have them. Any other comes last. */
const TITLES = new Map([
  ["design", "What to choose"],
  ["stimuli", "Stimuli"],
  ["procedure", "Procedure"],
  ["vocabulary", "Where the words' meanings come from"],
  ["model", "Model"],
  ["training", "Training"],
  ["test", "Test"],
  [GENERAL, "Participants"],
  ["data", "The data"],
  ["fit", "The fit"],
]);

export const isForFitting = ({ key }: Field): boolean => /^(data|fit)\./.test(key);

const sectionOf = ({ key, accepts }: Field): string =>
  key.includes(".") || accepts.includes("table") ? (key.split(".")[0] ?? "") : GENERAL;

export function fieldPropsFor({
  project,
  settings,
  form,
  mistake,
}: FormProps): (field: Field) => FieldProps {
  const atFault = fieldAtFault(project, form.fields, mistake);
  const swept = sweptEntries(settings).map(({ key }) => key);
  return (field) => {
    const value = valueAt(settings, field.key.split("."));
    const model =
      field.key === "model.kind" &&
      form.models.find(({ name }) => name === (value ?? field.default));
    const own =
      field.mistake || (mistake && field === atFault ? shownAtField(project, mistake) : "");
    const wrongEntry =
      mistake?.file === project.main && field === atFault
        ? pathAtLine(mainText(project), mistake.line).at(-1)
        : undefined;
    return {
      project,
      field,
      value,
      mistake: own,
      wrongEntry,
      ...(field.holds === "data column" && { suggestions: DATA_COLUMNS }),
      isSwept: swept.includes(field.key),
      ...(model && { help: model.citation }),
    };
  };
}

const comesFirst = ({ field, value, mistake }: FieldProps): boolean =>
  field.label !== "" || value !== undefined || mistake !== "";

// Opening it adds fields below and moves none, even when one of them is given a value.
function Section({ name, fields }: { name: string; fields: FieldProps[] }): JSX.Element {
  const [below, setBelow] = useState<string[] | null>(null);
  const isBelow = (each: FieldProps): boolean => below?.includes(each.field.key) ?? false;
  const first = fields
    .filter((each) => comesFirst(each) && !isBelow(each))
    .sort((a, b) => byLabel(a.field, b.field));
  const rest = fields.filter((each) => !first.includes(each));
  const view = (each: FieldProps): JSX.Element => <FieldView key={each.field.key} {...each} />;
  const title = TITLES.get(name) ?? inWords(name);
  return (
    <section class={first.length === 0 && !below ? "card is-folded" : "card"} aria-label={title}>
      <h2>{title}</h2>
      {first.map(view)}
      {rest.length > 0 && (
        <button
          class="quiet more"
          aria-expanded={below !== null}
          onClick={() => setBelow(below ? null : rest.map(({ field }) => field.key))}
        >
          {counted(rest.length, first.length > 0 ? "more setting" : "setting")}
        </button>
      )}
      {below && rest.map(view)}
    </section>
  );
}

export function Sections({ fields, ...props }: FormProps & { fields: Field[] }): JSX.Element {
  const shown = fields
    .filter(({ key }) => key !== "format" && key !== "sweep")
    .map(fieldPropsFor(props));
  const names = new Set([...TITLES.keys(), ...shown.map(({ field }) => sectionOf(field))]);
  const sections = [...names].map((name) => ({
    name,
    fields: shown.filter(({ field }) => sectionOf(field) === name),
  }));
  return (
    <>{sections.map((each) => each.fields.length > 0 && <Section key={each.name} {...each} />)}</>
  );
}
