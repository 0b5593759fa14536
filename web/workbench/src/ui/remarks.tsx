import type { JSX } from "preact";
import type { Mistake } from "../engine/mistake.js";
import { sentence } from "./wording.js";

/** A screen reader says it at once. */
export function Alert({ mistake }: { mistake: Mistake }): JSX.Element {
  return (
    <p class="mistake" role="alert">
      {sentence(mistake.message)}
    </p>
  );
}

export function Warnings({ texts }: { texts: readonly string[] }): JSX.Element {
  return (
    <>
      {texts.map((text) => (
        <p key={text} class="warning">
          <b>Warning.</b> {sentence(text)}
        </p>
      ))}
    </>
  );
}

export function Notes({ texts }: { texts: readonly string[] }): JSX.Element | null {
  if (texts.length === 0) return null;
  return (
    <ul class="notes">
      {texts.map((text) => (
        <li key={text}>{sentence(text)}</li>
      ))}
    </ul>
  );
}
