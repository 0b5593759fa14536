// A table of named lists, such as sets of words, as a grid with a row for each.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { widthOf, type Rows } from "../files/cells.js";
import { setKey } from "../project/editing.js";
import { isSame, type Value } from "../project/toml.js";
import { Grid } from "../ui/grid.js";
import { counted } from "../ui/wording.js";
import type { TableProps } from "./table_controls.js";

const MOST_NAMED = 6;

const isWordList = (value: Value): boolean =>
  Array.isArray(value) && value.every((item) => typeof item === "string");

export const holdsWordLists = (value: Value | undefined): boolean =>
  value instanceof Map && [...value.values()].every(isWordList);

/** Every row gets a name of its own, so that none takes the place of another. */
function tableOf(rows: Rows): Map<string, string[]> {
  const table = new Map<string, string[]>();
  for (const [typed = "", ...cells] of rows) {
    const words = cells.map((cell) => cell.trim()).filter(Boolean);
    if (typed.trim() === "" && words.length === 0) continue;
    let name = typed.trim() || `set ${table.size + 1}`;
    for (let number = 2; table.has(name); ++number) name = `${typed.trim() || "set"} ${number}`;
    table.set(name, words);
  }
  return table;
}

/** A pasted table with a row for each word, and its set beside it, becomes a row for each set. */
function gathered(rows: Rows): Rows {
  const cells = (column: number): string[] => rows.map((row) => row[column]?.trim() ?? "");
  const setColumn = [1, 0].find(
    (column) => !cells(column).includes("") && new Set(cells(column)).size < rows.length,
  );
  if (widthOf(rows) !== 2 || setColumn === undefined) return rows;
  const [names, words] = [cells(setColumn), cells(1 - setColumn)];
  const sets = [...new Set(names)].map((name) => [
    name,
    ...words.filter((_, row) => names[row] === name),
  ]);
  const hasHeading = sets[0]?.length === 2;
  return sets.slice(Number(hasHeading));
}

function reading(table: Map<string, string[]>): string {
  if (table.size === 0)
    return "Type, or paste from a spreadsheet. Each row has a name, and then its items.";
  const lists = [...table].map(
    ([name, words]) => `“${name}” with ${counted(words.length, "item")}`,
  );
  const rest = table.size > MOST_NAMED ? `, and ${table.size - MOST_NAMED} more` : "";
  return `Read as ${lists.slice(0, MOST_NAMED).join(", ")}${rest}.`;
}

export function WordLists({
  label,
  path,
  value,
  wrongEntry,
}: TableProps & { wrongEntry?: string }): JSX.Element {
  // Gaps stay where they were typed, for as long as the file says the same.
  const [typed, setTyped] = useState<Rows>([]);
  const table = (value ?? new Map()) as Map<string, string[]>;
  const rows = isSame(tableOf(typed), table)
    ? typed
    : [...table].map(([name, words]) => [name, ...words]);
  const write = (changed: Rows): void => {
    setTyped(changed);
    setKey(path, tableOf(changed));
  };
  const turned = (): Rows =>
    Array.from({ length: widthOf(rows) }, (_, column) => rows.map((row) => row[column] ?? ""));
  const isWrong = (row: string[], place: number): boolean =>
    row.some(Boolean) && [...tableOf(rows.slice(0, place + 1)).keys()].at(-1) === wrongEntry;
  return (
    <>
      <Grid
        label={label}
        rows={rows}
        headings="column"
        onChange={write}
        onReplace={(pasted) => write(gathered(pasted))}
        wrongRow={wrongEntry === undefined ? undefined : rows.findIndex(isWrong)}
        columnName={(column) => (column === 0 ? "name" : `item ${column}`)}
      />
      <p class="help">{reading(table)}</p>
      {table.size > 0 && (
        <div class="row grid-tools">
          <button class="quiet" onClick={() => write(turned())}>
            Swap rows and columns
          </button>
          <button class="quiet" onClick={() => write(rows.map((row) => ["", ...row]))}>
            The names are items too
          </button>
          <button class="quiet" onClick={() => write([])}>
            Clear
          </button>
        </div>
      )}
    </>
  );
}
