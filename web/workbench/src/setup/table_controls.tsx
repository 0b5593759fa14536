// Keys whose entries the user names: phases, groups and the like, and the sweep.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Field } from "../engine/questions.js";
import { setKey } from "../project/editing.js";
import { leavesOf, valueAt, type Path, type Table, type Value } from "../project/toml.js";
import { DraftInput, Select, type Option } from "../ui/inputs.js";
import {
  readAny,
  readerFor,
  sweepReader,
  typedText,
  typedValue,
  type Reader,
} from "./typed_values.js";

export interface TableProps {
  label: string;
  path: Path;
  value?: Value;
}

function Entry(props: { name: string; path: Path; value: Value; read: Reader }): JSX.Element {
  const { name, path, value, read } = props;
  return (
    <div class="entry">
      <code>{name}</code>
      <DraftInput
        aria-label={`Values of ${name}`}
        text={typedText(value, read)}
        onCommit={(text) => setKey(path, typedValue(text, read))}
      />
      <button class="quiet" aria-label={`Remove ${name}`} onClick={() => setKey(path, undefined)}>
        ×
      </button>
    </div>
  );
}

/** Any table, as names with dots and their values. */
export function Entries({ label, path, value }: TableProps): JSX.Element {
  const [name, setName] = useState("");
  const add = (text: string): void => {
    setKey([...path, ...name.split(".").map((part) => part.trim())], typedValue(text, readAny));
    setName("");
  };
  return (
    <>
      {leavesOf(value).map(([inner, leaf]) => (
        <Entry
          key={inner.join(".")}
          name={inner.join(".")}
          path={[...path, ...inner]}
          value={leaf}
          read={readAny}
        />
      ))}
      <div class="entry">
        <input
          type="text"
          aria-label={`A new name in ${label}`}
          placeholder="a name, or name.setting"
          value={name}
          onInput={({ currentTarget }) => setName(currentTarget.value)}
        />
        <DraftInput
          aria-label={`Its value in ${label}`}
          placeholder="its value"
          text=""
          disabled={name.trim() === ""}
          onCommit={add}
        />
      </div>
    </>
  );
}

/** A key is given without any `together` before it. */
export function sweptEntries(settings: Table): { key: string; path: Path; value: Value }[] {
  return leavesOf(settings.get("sweep"), (table) => table.has("from")).map(([path, value]) => ({
    key: path.join(".").replace(/^together\./, ""),
    path: ["sweep", ...path],
    value,
  }));
}

/** Puts the keys that matter first before the rest. */
export const byLabel = (a: Field, b: Field): number =>
  Number(b.label !== "") - Number(a.label !== "");

function firstValues(field: Field, settings: Table): Value {
  if (field.accepts.length === 0) return field.choices;
  if (field.accepts.join() === "boolean") return [false, true];
  const value = valueAt(settings, field.key.split(".")) ?? field.default;
  return value === null ? [] : [value];
}

export function Sweep({ settings, fields }: { settings: Table; fields: Field[] }): JSX.Element {
  const entries = sweptEntries(settings);
  const canVary = ({ key, accepts }: Field): boolean =>
    !accepts.includes("table") &&
    !/^(format$|output\.)/.test(key) &&
    !entries.some((entry) => entry.key === key);
  const offered = fields.filter(canVary).sort(byLabel);
  const options = offered.map(({ key, label }): Option => [key, label ? `${label} (${key})` : key]);
  const add = (key: string): void => {
    const field = offered.find((each) => each.key === key);
    if (field) setKey(["sweep", key], firstValues(field, settings));
  };
  const readerOf = (key: string): Reader => {
    const field = fields.find((each) => each.key === key);
    return sweepReader(field ? readerFor(field) : readAny);
  };
  return (
    <>
      <p class="help">
        Give a setting several values, as in <code>0.1, 0.3, 1</code> or <code>0 to 1 by 0.25</code>
        . Every combination is run. This is called a sweep.
      </p>
      {entries.map(({ key, path, value }) => (
        <Entry
          key={key}
          name={path.slice(1).join(".")}
          path={path}
          value={value}
          read={readerOf(key)}
        />
      ))}
      <AddedKey options={options} onAdd={add} />
    </>
  );
}

// A button of its own, since arrow keys change a closed list on Windows.
function AddedKey({
  options,
  onAdd,
}: {
  options: Option[];
  onAdd: (key: string) => void;
}): JSX.Element {
  const [chosen, choose] = useState("");
  const isOffered = options.some(([key]) => key === chosen);
  return (
    <div class="row">
      <Select
        aria-label="A setting to vary"
        value={isOffered ? chosen : ""}
        options={[["", "Choose a setting"], ...options]}
        onChoose={choose}
      />
      <button disabled={!isOffered} onClick={() => onAdd(chosen)}>
        Vary it
      </button>
    </div>
  );
}
