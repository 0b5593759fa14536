import type { JSX } from "preact";
import type { Field } from "../engine/questions.js";
import { addIncomingForKey } from "../files/adding.js";
import { isTable } from "../files/file_kinds.js";
import { picked } from "../files/incoming.js";
import { readTable } from "../files/reading.js";
import { setKey } from "../project/editing.js";
import { isWithin, namedBy } from "../project/paths.js";
import { settingsOf, type Project } from "../project/project.js";
import { valueAt } from "../project/toml.js";
import { FileButton } from "../ui/inputs.js";
import { attempt } from "../ui/notice.js";
import { useAnswer } from "../ui/use_answer.js";
import { DATA_COLUMNS, Sections } from "./form.js";
import { FormScreen, type TabProps } from "./setup_tab.js";

export const DATA_KEY = ["data", "file"];
const FREE_KEY = ["fit", "free"];

function FreeKeys({ project, fields }: { project: Project; fields: Field[] }): JSX.Element {
  const free = [valueAt(settingsOf(project), FREE_KEY) ?? []]
    .flat()
    .filter((item) => typeof item === "string");
  const others = (key: string): string[] => free.filter((item) => item.split("=")[0] !== key);
  const set = (key: string, isFree: boolean): void => {
    const list = isFree ? [...others(key), key] : others(key);
    setKey(FREE_KEY, list.length > 0 ? list : undefined);
  };
  return (
    <fieldset class="card">
      <legend>
        <h2>Estimate from the data</h2>
      </legend>
      <p class="help">
        The rest stay as on the Experiment tab. Each one that you tick makes the fit slower.
      </p>
      {fields
        .filter(({ search }) => search)
        .map(({ key, help }) => (
          <label key={key} class="tick">
            <input
              type="checkbox"
              checked={others(key).length < free.length}
              onChange={({ currentTarget }) => set(key, currentTarget.checked)}
            />
            <span>
              <code>{key}</code> <span class="help">{help}</span>
            </span>
          </label>
        ))}
    </fieldset>
  );
}

export const hasData = (project: Project): boolean =>
  valueAt(settingsOf(project), DATA_KEY) !== undefined;

/** Those of the first file, to choose among. */
function DataColumns({ project }: { project: Project }): JSX.Element {
  const [given] = [valueAt(settingsOf(project), DATA_KEY)].flat();
  const isData = ([name]: [string, Uint8Array]): boolean =>
    typeof given === "string" && isTable(name) && isWithin(name, namedBy(project.main, given));
  const [name = "", bytes] = [...project.files].find(isData) ?? [];
  const { value } = useAnswer((signal) => readTable(project, name, signal), [bytes]);
  return (
    <datalist id={DATA_COLUMNS}>
      {value?.answer.table.head.map(({ text }) => (
        <option key={text} value={text} />
      ))}
    </datalist>
  );
}

function DataDrop({ project }: { project: Project }): JSX.Element {
  const add = (files: File[]): void => attempt(() => addIncomingForKey(DATA_KEY, picked(files)));
  return (
    <section class={hasData(project) ? "card" : "card drop-zone"} aria-label="Your data">
      <h2>{hasData(project) ? "Use other data instead" : "Drop your data here"}</h2>
      <p>
        A table with a row for each trial, or a folder of raw files from PsychoPy, jsPsych,
        OpenSesame or E-Prime. They stay on this computer.
      </p>
      <div class="row">
        <FileButton onPick={add}>Choose data files</FileButton>
        <FileButton onPick={add} picksFolder>
          Choose a folder
        </FileButton>
      </div>
    </section>
  );
}

export function FitTab({ project, form, check }: TabProps): JSX.Element {
  const settings = settingsOf(project);
  const section = (name: string): JSX.Element | null | undefined =>
    settings &&
    form && (
      <Sections
        project={project}
        settings={settings}
        form={form}
        fields={form.fields.filter(({ key }) => `${key}.`.startsWith(`${name}.`))}
        mistake={check.mistake}
      />
    );
  if (settings && !hasData(project))
    return (
      <div class="stack">
        <DataDrop project={project} />
        {section(DATA_KEY.join("."))}
      </div>
    );
  return (
    <FormScreen project={project} form={form} check={check} job="fit">
      {section("data")}
      <DataColumns project={project} />
      {section("vocabulary")}
      {section("stimuli")}
      <FreeKeys project={project} fields={form?.fields ?? []} />
      {section("fit")}
      <DataDrop project={project} />
    </FormScreen>
  );
}
