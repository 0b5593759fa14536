// Cells to type in, as in a spreadsheet. There is always an empty row and column to grow into.
import Papa from "papaparse";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { widthOf, type Rows } from "../files/cells.js";
import { DraftInput } from "./inputs.js";
import { tell } from "./notice.js";
import { whole } from "./wording.js";

interface Props {
  label: string;
  rows: Rows;
  onChange: (rows: Rows) => void;
  columnName: (column: number) => string;
  /** Counted from 0. */
  wrongRow?: number;
  /** Which stands out, since it names the others. */
  headings: "row" | "column";
  /** Gets a table that is pasted into the first cell, and is meant to replace all of them. */
  onReplace?: (rows: Rows) => void;
}

const ROWS_A_PAGE = 40;
const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1, Enter: 1 };

const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

/** `rows` with `block` laid over them from one cell on. */
function overlaid(rows: Rows, block: Rows, top: number, left: number): Rows {
  const width = Math.max(widthOf(rows), left + widthOf(block));
  return upTo(Math.max(rows.length, top + block.length)).map((row) =>
    upTo(width).map((column) => block[row - top]?.[column - left] ?? rows[row]?.[column] ?? ""),
  );
}

function Pages(props: {
  first: number;
  count: number;
  onTurn: (first: number) => void;
}): JSX.Element {
  const { first, count, onTurn } = props;
  const end = Math.min(first + ROWS_A_PAGE, count);
  return (
    <div class="row">
      <button disabled={first === 0} onClick={() => onTurn(first - ROWS_A_PAGE)}>
        Earlier rows
      </button>
      <span class="faint">
        Rows {whole(first + 1)} to {whole(end)} of {whole(count)}
      </span>
      <button disabled={end === count} onClick={() => onTurn(end)}>
        Later rows
      </button>
    </div>
  );
}

export function Grid({
  label,
  rows,
  onChange,
  columnName,
  wrongRow,
  headings,
  onReplace = onChange,
}: Props): JSX.Element {
  const [turnedTo, turn] = useState<number | null>(null);
  // The cell being typed in counts as filled, so that Tab and Enter have somewhere to go.
  const [typing, setTyping] = useState({ row: -1, column: -1 });
  const height = Math.max(rows.length, typing.row + 1) + 1;
  const body = useRef<HTMLTableSectionElement>(null);
  const pageOf = (row: number): number =>
    ROWS_A_PAGE * Math.floor(Math.min(row, rows.length) / ROWS_A_PAGE);
  const first = pageOf(turnedTo ?? Math.max(wrongRow ?? 0, 0));
  const shownRows = upTo(Math.min(ROWS_A_PAGE, height - first)).map((row) => first + row);
  const columns = upTo(Math.max(widthOf(rows) + 1, typing.column + 2, 3));

  const paste = (event: ClipboardEvent, row: number, column: number): void => {
    const text = event.clipboardData?.getData("text/plain").replace(/[\r\n]+$/, "") ?? "";
    if (!/[\t\r\n]/.test(text)) return;
    event.preventDefault();
    const block = Papa.parse<string[]>(text, { delimiter: "\t" }).data;
    // Anything half typed in the cell would otherwise come back over it.
    event.target?.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" }));
    // What it did not cover would otherwise pass for a part of it.
    if (row + column > 0 || block.length === 1 || widthOf(block) === 1)
      return onChange(overlaid(rows, block, row, column));
    onReplace(block);
    if (rows.length > 0) tell("The pasted table has replaced what was there. Undo goes back.");
  };
  const move = ({ key }: KeyboardEvent, row: number, column: number): void => {
    const step = STEPS[key];
    const next = step
      ? body.current?.rows[row + step - first]?.querySelectorAll("input")[column]
      : undefined;
    next?.focus();
  };

  const cell = (row: number, column: number): JSX.Element => (
    <td
      key={column}
      class={(headings === "row" ? row : column) === 0 ? "names" : ""}
      onKeyDown={(event) => move(event, row, column)}
      onInput={() => setTyping({ row, column })}
    >
      <DraftInput
        aria-label={`${label}, row ${row + 1}, ${columnName(column)}`}
        aria-invalid={row === wrongRow}
        text={rows[row]?.[column] ?? ""}
        onCommit={(text) => onChange(overlaid(rows, [[text]], row, column))}
        onPaste={(event) => paste(event, row, column)}
      />
    </td>
  );
  // Tab passes it by, or typing along a row would press it. Emptied cells come to the same.
  const remover = (what: string, without: () => Rows): JSX.Element => (
    <button
      class="quiet"
      tabIndex={-1}
      aria-label={`Remove ${what} of ${label}`}
      title={`Remove ${what}`}
      onClick={() => onChange(without())}
    >
      ×
    </button>
  );
  return (
    <>
      <div class="scroll">
        <table class="grid" aria-label={label}>
          <thead>
            <tr>
              <td />
              {columns.map((column) => (
                <th key={column} scope="col">
                  {columnName(column)}
                  {headings === "row" &&
                    column < widthOf(rows) &&
                    remover(columnName(column), () => rows.map((row) => row.toSpliced(column, 1)))}
                </th>
              ))}
              <td />
            </tr>
          </thead>
          <tbody ref={body}>
            {shownRows.map((row) => (
              <tr key={row}>
                <th scope="row">{row + 1}</th>
                {columns.map((column) => cell(row, column))}
                <td class="remover">
                  {row < rows.length && remover(`row ${row + 1}`, () => rows.toSpliced(row, 1))}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {rows.length >= ROWS_A_PAGE && <Pages first={first} count={rows.length + 1} onTurn={turn} />}
    </>
  );
}
