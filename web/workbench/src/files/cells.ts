// A delimited file as cells to edit. They stay as they were written: only the engine interprets them.
import Papa from "papaparse";
import { endingOf } from "../project/paths.js";

export type Rows = string[][];

export interface Cells {
  rows: Rows;
  delimiter: string;
}

const MOST_GRID_COLUMNS = 40;

export const widthOf = (rows: Rows): number =>
  rows.reduce((most, row) => Math.max(most, row.length), 0);

/** Null if a grid cannot hold it faithfully. */
export function cellsOf(name: string, text: string): Cells | null {
  const delimiter = endingOf(name) === ".tsv" ? "\t" : "";
  const { data, errors, meta } = Papa.parse<string[]>(text.replace(/\n$/, ""), {
    delimiter,
    delimitersToGuess: [",", ";", "\t", "|"],
  });
  if (errors.some(({ type }) => type === "Quotes") || widthOf(data) > MOST_GRID_COLUMNS)
    return null;
  return data.some((row) => row.some((cell) => cell.includes("\n")))
    ? null
    : { rows: data, delimiter: meta.delimiter };
}

function withoutEmptyEdge(rows: Rows): Rows {
  const used = rows.map((row) => row.slice(0, row.findLastIndex((cell) => cell !== "") + 1));
  const width = widthOf(used);
  return rows
    .slice(0, used.findLastIndex((row) => row.length > 0) + 1)
    .map((row) => row.slice(0, width));
}

export const cellsText = ({ rows, delimiter }: Cells): string =>
  `${Papa.unparse(withoutEmptyEdge(rows), { delimiter, newline: "\n" })}\n`;
