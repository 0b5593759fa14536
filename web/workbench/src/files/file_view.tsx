// One file: to edit, and as the engine understands it.
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { withEngine } from "../engine/client.js";
import type { Mistake } from "../engine/mistake.js";
import { writeFile } from "../project/editing.js";
import { isWithin, namedBy } from "../project/paths.js";
import { settingsOf, type Project } from "../project/project.js";
import { textOf } from "../project/text.js";
import { leavesOf, valueAt } from "../project/toml.js";
import { TableView } from "../results/table_view.js";
import { Editor } from "../ui/editor.js";
import { Grid } from "../ui/grid.js";
import { Notes } from "../ui/remarks.js";
import { useAnswer } from "../ui/use_answer.js";
import { counted, sentence } from "../ui/wording.js";
import { cellsOf, cellsText } from "./cells.js";
import { isDelimited, isTable } from "./file_kinds.js";

interface Props {
  project: Project;
  name: string;
  mistake?: Mistake;
}

const MOST_EDITED_BYTES = 1e6;

/** The keys that say how the file is to be read: those of the section that names it. */
function readingKeys(project: Project, name: string): { section: string; settings: object } {
  const settings = settingsOf(project);
  const names = (value: unknown): boolean => typeof value === "string" && isWithin(name, namedBy(project.main, value));
  const section = leavesOf(settings).find(([, value]) => [value].flat().some(names))?.[0][0] ?? "data";
  const own = leavesOf(valueAt(settings, [section])).map(([path, value]) => [path.join("."), value] as const);
  return { section, settings: { [section]: Object.fromEntries(own) } };
}

function Understood({ project, name, isOpen }: Props & { isOpen: boolean }): JSX.Element {
  const bytes = project.files.get(name) ?? new Uint8Array();
  const keys = readingKeys(project, name);
  const { value, mistake } = useAnswer(
    (signal) => withEngine(new Map([[name, bytes]]), (engine) => engine.ask({ ask: "table", file: name, ...keys }), signal),
    [bytes, JSON.stringify(keys)],
    200,
  );
  const table = mistake ? undefined : value?.answer;
  return (
    <section class="understood">
      <h3>How deltalab reads it</h3>
      {mistake && <p class="mistake">{sentence(mistake.message)}</p>}
      {table && (
        <>
          <Notes texts={value?.notes ?? []} />
          <details open={isOpen}>
            <summary>{counted(table.rows, "row")} and {counted(table.table.head.length, "column")}</summary>
            <TableView table={table.table} label={`${name}, as it was read`} />
          </details>
        </>
      )}
    </section>
  );
}

function Editable({ name, text, mistake }: Props & { text: string }): JSX.Element {
  const [wantsText, setWantsText] = useState(false);
  const cells = useMemo(() => (isDelimited(name) ? cellsOf(name, text) : null), [name, text]);
  const toggle = cells && (
    <button class="quiet" onClick={() => setWantsText(!wantsText)}>{wantsText ? "Edit as a grid" : "Edit as text"}</button>
  );
  if (!cells || wantsText) return <><Editor name={name} text={text} mistake={mistake} />{toggle}</>;
  return (
    <>
      <p class="help">The first row names the columns. Type in any cell, or paste cells from a spreadsheet.</p>
      <Grid label={name} rows={cells.rows} headings="row" onChange={(rows) => writeFile(name, cellsText({ ...cells, rows }))}
        columnName={(column) => `column ${column + 1}`}
        wrongRow={mistake?.file === name ? mistake.line - 1 : undefined} />
      {toggle}
    </>
  );
}

export function FileView(props: Props): JSX.Element {
  const bytes = props.project.files.get(props.name);
  const text = useMemo(() => (bytes && bytes.length <= MOST_EDITED_BYTES ? textOf(bytes) : null), [bytes]);
  return (
    <>
      {text !== null && <Editable {...props} text={text} />}
      {text === null && <p class="help">To change this file, edit it in its own program and add it again.</p>}
      {isTable(props.name) && text?.trim() !== "" && <Understood {...props} isOpen={text === null} />}
    </>
  );
}
