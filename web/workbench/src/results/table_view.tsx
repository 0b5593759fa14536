import type { JSX } from "preact";
import type { Row, ShownTable } from "./page_schema.js";

/** Only a link to a chart can be followed here: the other reports are in the download. */
function CellText({ text, link }: { text: string; link?: string }): JSX.Element {
  if (!link?.startsWith("#")) return <>{text}</>;
  const show = (): void =>
    document.querySelector(`[data-anchor="${CSS.escape(link.slice(1))}"]`)?.scrollIntoView();
  return (
    <button class="quiet" onClick={show}>
      {text}
    </button>
  );
}

function Cells({ row }: { row: Row }): JSX.Element {
  return (
    <tr>
      {row.map(({ text, spread, style, isHeading, link }, column) =>
        isHeading ? (
          <th key={column}>{text}</th>
        ) : (
          <td key={column} class={style}>
            <CellText text={text} link={link} />
            <small>{spread}</small>
          </td>
        ),
      )}
    </tr>
  );
}

/** `label` serves if the table has no title. */
export function TableView({ table, label }: { table: ShownTable; label: string }): JSX.Element {
  return (
    <figure>
      {table.title && <h4>{table.title}</h4>}
      <div class="scroll" tabIndex={0} role="group" aria-label={table.title || label}>
        <table class="data">
          {table.head.length > 0 && (
            <thead>
              <Cells row={table.head} />
            </thead>
          )}
          <tbody>
            {table.rows.map((row, index) => (
              <Cells key={index} row={row} />
            ))}
          </tbody>
        </table>
      </div>
      {table.caption && <figcaption>{table.caption}</figcaption>}
    </figure>
  );
}
