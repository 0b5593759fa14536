// One of the project's files as text. Its undo is the project's.
import { defaultKeymap } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { lintGutter, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { Annotation, type ChangeSpec, type Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Mistake } from "../engine/mistake.js";
import { writeFile } from "../project/editing.js";
import { isToml } from "../project/project.js";
import { sentence } from "./wording.js";

const fromOutside = Annotation.define<boolean>();

const COLOURS = HighlightStyle.define([
  { tag: tags.comment, color: "var(--faint)" },
  { tag: tags.string, color: "var(--good)" },
  { tag: [tags.number, tags.atom], color: "var(--accent)" },
]);

function extensionsFor(name: string): Extension {
  return [
    lineNumbers(),
    lintGutter(),
    keymap.of(defaultKeymap),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": `The text of ${name}`, tabindex: "0" }),
    EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (docChanged && !transactions.some((each) => each.annotation(fromOutside)))
        writeFile(name, state.doc.toString(), true);
    }),
    isToml(name) ? [StreamLanguage.define(toml), syntaxHighlighting(COLOURS)] : [],
  ];
}

/** The least change, so that the cursor and the scrolling stay where they are. */
function changeBetween(old: string, text: string): ChangeSpec {
  const shorter = Math.min(old.length, text.length);
  let [start, end] = [0, 0];
  while (start < shorter && old[start] === text[start]) ++start;
  while (start + end < shorter && old.at(-1 - end) === text.at(-1 - end)) ++end;
  return { from: start, to: old.length - end, insert: text.slice(start, text.length - end) };
}

function diagnosticsFor({ state }: EditorView, mistake?: Mistake): Diagnostic[] {
  if (!mistake || mistake.line < 1 || mistake.line > state.doc.lines) return [];
  const { from, to } = state.doc.line(mistake.line);
  return [{ from, to, severity: "error", message: sentence(mistake.reason) }];
}

/** It must be keyed by `name`. */
export function Editor({
  name,
  text,
  mistake,
}: {
  name: string;
  text: string;
  mistake?: Mistake;
}): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  useLayoutEffect(() => {
    view.current = new EditorView({
      parent: holder.current ?? undefined,
      extensions: extensionsFor(name),
    });
    return () => view.current?.destroy();
  }, [name]);
  useLayoutEffect(() => {
    const old = view.current?.state.doc.toString() ?? text;
    if (old !== text)
      view.current?.dispatch({
        changes: changeBetween(old, text),
        annotations: fromOutside.of(true),
      });
  }, [text]);
  useLayoutEffect(() => {
    const own = mistake?.file === name ? mistake : undefined;
    view.current?.dispatch(setDiagnostics(view.current.state, diagnosticsFor(view.current, own)));
  }, [mistake]);
  return <div class="editor" ref={holder} />;
}
