import type { JSX } from "preact";
import { sentence } from "./wording.js";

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
