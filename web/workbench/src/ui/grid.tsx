// Cells to type in, as in a spreadsheet. There is always an empty row and column to grow into.
import Papa from "papaparse";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { widthOf, type Rows } from "../files/cells.js";
import { DraftInput } from "./inputs.js";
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

function Pages(props: { first: number; count: number; onTurn: (first: number) => void }): JSX.Element {
  const { first, count, onTurn } = props;
  const end = Math.min(first + ROWS_A_PAGE, count);
  return (
    <div class="row">
      <button disabled={first === 0} onClick={() => onTurn(first - ROWS_A_PAGE)}>Earlier rows</button>
      <span class="faint">Rows {whole(first + 1)} to {whole(end)} of {whole(count)}</span>
      <button disabled={end === count} onClick={() => onTurn(end)}>Later rows</button>
    </div>
  );
}

export function Grid({ label, rows, onChange, columnName, wrongRow, headings }: Props): JSX.Element {
  const [turnedTo, turn] = useState<number | null>(null);
  const body = useRef<HTMLTableSectionElement>(null);
  const pageOf = (row: number): number => ROWS_A_PAGE * Math.floor(Math.min(row, rows.length) / ROWS_A_PAGE);
  const first = pageOf(turnedTo ?? Math.max(wrongRow ?? 0, 0));
  const shownRows = upTo(Math.min(ROWS_A_PAGE, rows.length + 1 - first)).map((row) => first + row);
  const columns = upTo(Math.max(widthOf(rows) + 1, 3));

  const paste = (event: ClipboardEvent, row: number, column: number): void => {
    const text = event.clipboardData?.getData("text/plain").replace(/[\r\n]+$/, "") ?? "";
    if (!/[\t\r\n]/.test(text)) return;
    event.preventDefault();
    const block = Papa.parse<string[]>(text, { delimiter: "\t" }).data;
    // Anything half typed in the cell would otherwise come back over it.
    event.target?.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" }));
    onChange(overlaid(rows, block, row, column));
  };
  // After the next drawing, since Enter may have made a new row.
  const move = ({ key }: KeyboardEvent, row: number, column: number): void => {
    const step = STEPS[key];
    if (step) setTimeout(() => body.current?.rows[row + step - first]?.querySelectorAll("input")[column]?.focus());
  };

  const cell = (row: number, column: number): JSX.Element => (
    <td key={column} class={(headings === "row" ? row : column) === 0 ? "names" : ""} onKeyDown={(event) => move(event, row, column)}>
      <DraftInput
        aria-label={`${label}, row ${row + 1}, ${columnName(column)}`}
        aria-invalid={row === wrongRow}
        text={rows[row]?.[column] ?? ""}
        onCommit={(text) => onChange(overlaid(rows, [[text]], row, column))}
        onPaste={(event) => paste(event, row, column)}
      />
    </td>
  );
  const remover = (row: number): JSX.Element => (
    <button class="quiet" aria-label={`Remove row ${row + 1} of ${label}`} title="Remove this row" onClick={() => onChange(rows.toSpliced(row, 1))}>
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
              {columns.map((column) => <th key={column} scope="col">{columnName(column)}</th>)}
              <td />
            </tr>
          </thead>
          <tbody ref={body}>
            {shownRows.map((row) => (
              <tr key={row}>
                <th scope="row">{row + 1}</th>
                {columns.map((column) => cell(row, column))}
                <td class="remover">{row < rows.length && remover(row)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {rows.length >= ROWS_A_PAGE && <Pages first={first} count={rows.length + 1} onTurn={turn} />}
    </>
  );
}
