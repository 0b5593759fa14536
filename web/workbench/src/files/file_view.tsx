// One file: to edit, and as the engine understands it.
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Mistake } from "../engine/mistake.js";
import { writeFile } from "../project/editing.js";
import type { Project } from "../project/project.js";
import { textOf } from "../project/text.js";
import { TableView } from "../results/table_view.js";
import { Editor } from "../ui/editor.js";
import { Grid } from "../ui/grid.js";
import { Notes } from "../ui/remarks.js";
import { useAnswer } from "../ui/use_answer.js";
import { counted, sentence } from "../ui/wording.js";
import { cellsOf, cellsText } from "./cells.js";
import { isDelimited, isTable } from "./file_kinds.js";
import { readTable } from "./reading.js";

interface Props {
  project: Project;
  name: string;
  mistake?: Mistake;
}

const MOST_EDITED_BYTES = 1e6;

function Understood({ project, name, isOpen }: Props & { isOpen: boolean }): JSX.Element {
  const { value, mistake } = useAnswer(
    (signal) => readTable(project, name, signal),
    [project.files.get(name), project.files.get(project.main)],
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
            <summary>
              {counted(table.rows, "row")} and {counted(table.table.head.length, "column")}
            </summary>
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
    <button class="quiet" onClick={() => setWantsText(!wantsText)}>
      {wantsText ? "Edit as a grid" : "Edit as text"}
    </button>
  );
  if (!cells || wantsText)
    return (
      <>
        <Editor name={name} text={text} mistake={mistake} />
        {toggle}
      </>
    );
  return (
    <>
      <p class="help">
        The first row names the columns. Type in any cell, or paste from a spreadsheet. A table that
        is pasted into the first cell replaces this one.
      </p>
      <Grid
        label={name}
        rows={cells.rows}
        headings="row"
        onChange={(rows) => writeFile(name, cellsText({ ...cells, rows }))}
        columnName={(column) => `column ${column + 1}`}
        wrongRow={mistake?.file === name ? mistake.line - 1 : undefined}
      />
      {toggle}
    </>
  );
}

export function FileView(props: Props): JSX.Element {
  const bytes = props.project.files.get(props.name);
  const text = useMemo(
    () => (bytes && bytes.length <= MOST_EDITED_BYTES ? textOf(bytes) : null),
    [bytes],
  );
  return (
    <>
      {text !== null && <Editable {...props} text={text} />}
      {text === null && (
        <p class="help">To change this file, edit it in its own program and add it again.</p>
      )}
      {isTable(props.name) && text?.trim() !== "" && (
        <Understood {...props} isOpen={text === null} />
      )}
    </>
  );
}
