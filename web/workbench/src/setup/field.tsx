// One key of the form. Its declaration alone decides which control it gets.
import type { JSX } from "preact";
import type { Field } from "../engine/questions.js";
import { addIncomingForKey } from "../files/adding.js";
import { picked } from "../files/incoming.js";
import { goToFile } from "../navigation.js";
import { setKey } from "../project/editing.js";
import {
  endingOf,
  folderOf,
  foldersOf,
  namedBy,
  seenFrom,
  stemOf,
  unusedName,
} from "../project/paths.js";
import { isToml, type Project } from "../project/project.js";
import type { Value } from "../project/toml.js";
import { DraftInput, FileButton, plainOptions, Select, type Option } from "../ui/inputs.js";
import { attempt } from "../ui/notice.js";
import { inWords, sentence } from "../ui/wording.js";
import { Entries } from "./table_controls.js";
import { readerFor, typedText, typedValue } from "./typed_values.js";
import { holdsWordLists, WordLists } from "./word_lists.js";

export interface FieldProps {
  project: Project;
  field: Field;
  value?: Value;
  mistake: string;
  /** Of a table, the entry that has that mistake. */
  wrongEntry?: string;
  isSwept: boolean;
  /** The id of a list of values to offer. */
  suggestions?: string;
  /** In place of the key's own help. */
  help?: string;
}

const LONG_TEXT = 70;

export const fieldId = (key: string): string => `key-${key}`;

const labelOf = ({ key, label }: Field): string =>
  label || inWords(key.slice(key.indexOf(".") + 1));

function attributesOf({ field, mistake }: FieldProps): {
  id: string;
  "aria-describedby": string;
  "aria-invalid": boolean;
} {
  const id = fieldId(field.key);
  return { id, "aria-describedby": `${id}-help`, "aria-invalid": mistake !== "" };
}

function Typed(props: FieldProps): JSX.Element {
  const { field, value } = props;
  const read = readerFor(field);
  const text = typedText(value, read);
  const usual = field.default === null ? "" : `${typedText(field.default, read)} (default)`;
  return (
    <DraftInput
      {...attributesOf(props)}
      text={text}
      wraps={text.length > LONG_TEXT}
      placeholder={usual}
      list={props.suggestions}
      onCommit={(typed) => setKey(field.key.split("."), typedValue(typed, read))}
    />
  );
}

function Chosen({ offered, ...props }: FieldProps & { offered: Option[] }): JSX.Element {
  const { field, value } = props;
  const read = readerFor(field);
  const own = typedText(value, read);
  const usual = typedText(field.default ?? undefined, read);
  const unset: Option = [
    "",
    usual ? `${offered.find(([each]) => each === usual)?.[1] ?? usual} (default)` : "not set",
  ];
  const others = own === "" || offered.some(([each]) => each === own) ? [] : plainOptions([own]);
  const choose = (text: string): void => setKey(field.key.split("."), typedValue(text, read));
  return (
    <Select
      {...attributesOf(props)}
      value={own}
      options={[unset, ...offered, ...others]}
      onChoose={choose}
    />
  );
}

function wordsOf({ choices, accepts }: Field): Option[] {
  const answers: Option[] = [
    ["true", "yes"],
    ["false", "no"],
  ];
  return [...plainOptions(choices), ...(accepts.includes("boolean") ? answers : [])];
}

/** A tlearn project is named by what its files' names share, and so without ".cf". */
function filesFor({ files, main }: Project, field: Field): Option[] {
  const names = [...files.keys()].filter((name) => !isToml(name)).sort();
  const offered = field.key.endsWith(".project")
    ? names.filter((name) => endingOf(name) === ".cf").map(stemOf)
    : [...foldersOf(names), ...names];
  const read = readerFor(field);
  const option = (name: string): Option => [typedText(name, read), name];
  return [...field.builtIn, ...offered.map((name) => seenFrom(main, name))].map(option);
}

function typeNewTable({ files, main }: Project, { key }: Field): void {
  const name = unusedName(`${folderOf(main)}${key.replaceAll(".", "-")}.csv`, [...files.keys()]);
  setKey(key.split("."), seenFrom(main, name), new Map(files).set(name, new Uint8Array()));
  goToFile(name);
}

function FileControl(props: FieldProps): JSX.Element {
  const { project, field, value } = props;
  const file = typeof value === "string" ? namedBy(project.main, value) : "";
  const add = (files: File[]): void =>
    attempt(() => addIncomingForKey(field.key.split("."), picked(files)));
  return (
    <div class="row file-control">
      <Chosen {...props} offered={[...wordsOf(field), ...filesFor(project, field)]} />
      {project.files.has(file) && (
        <button aria-label={`Edit ${file}`} onClick={() => goToFile(file)}>
          Edit
        </button>
      )}
      {!field.key.endsWith(".project") && <FileButton onPick={add}>Add a file</FileButton>}
      {value === undefined && field.holds === "rows" && (
        <button class="quiet" onClick={() => typeNewTable(project, field)}>
          Type one
        </button>
      )}
    </div>
  );
}

function TableControl(props: FieldProps): JSX.Element {
  const { field, value } = props;
  const shared = { label: labelOf(field), path: field.key.split("."), value };
  const takesFile = field.accepts.includes("file");
  const isOfWords = value === undefined ? field.holds === "named lists" : holdsWordLists(value);
  return (
    <>
      {isOfWords ? (
        <WordLists {...shared} wrongEntry={props.wrongEntry} />
      ) : (
        <Entries {...shared} />
      )}
      {takesFile && (
        <div class="row">
          <label class="help" for={fieldId(field.key)}>
            Or take them from a file:
          </label>
          <FileControl {...props} value={undefined} />
        </div>
      )}
    </>
  );
}

function controlFor({
  field: { accepts },
  value,
  isSwept,
}: FieldProps): "none" | "table" | "file" | "choice" | "typed" {
  if (isSwept) return "none";
  if (
    accepts.includes("table") &&
    (value instanceof Map || (value === undefined && !accepts.includes("text")))
  )
    return "table";
  if (accepts.includes("file") && !Array.isArray(value) && typeof value !== "number") return "file";
  return accepts.every((form) => form === "boolean") ? "choice" : "typed";
}

export function FieldView(props: FieldProps): JSX.Element {
  const { field, mistake, isSwept } = props;
  const id = fieldId(field.key);
  const control = controlFor(props);
  const forms = control === "typed" && field.choices.length > 0 ? ` It takes ${field.values}.` : "";
  return (
    <div class={`field is-${control}`} id={`${id}-field`}>
      <div class="name">
        {control === "table" || control === "none" ? (
          <b>{labelOf(field)}</b>
        ) : (
          <label for={id}>{labelOf(field)}</label>
        )}
        <code>
          {field.key.split(/(?<=[._])/).map((part) => (
            <>
              {part}
              <wbr />
            </>
          ))}
        </code>
      </div>
      <div class="control">
        {control === "table" && <TableControl {...props} />}
        {control === "file" && <FileControl {...props} />}
        {control === "choice" && <Chosen {...props} offered={wordsOf(field)} />}
        {control === "typed" && <Typed {...props} />}
        <div id={`${id}-help`}>
          {mistake && <p class="mistake">{sentence(mistake)}</p>}
          {mistake && props.value !== undefined && control !== "table" && (
            <button onClick={() => setKey(field.key.split("."), undefined)}>
              Clear this setting
            </button>
          )}
          <p class="help">
            {isSwept
              ? "This is varied: see “Compare settings” below."
              : (props.help ?? field.help).replaceAll("`", "") + forms}
          </p>
        </div>
      </div>
    </div>
  );
}
