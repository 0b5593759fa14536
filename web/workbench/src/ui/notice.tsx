// One message at the foot of the window. A mistake, or an offer to undo, stays until it is closed.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { asMistake } from "../engine/mistake.js";
import { sentence } from "./wording.js";

const notice = signal<{ text: string; isMistake?: boolean; undo?: () => Promise<void> } | null>(
  null,
);

export function tell(text: string, undo?: () => Promise<void>): void {
  const SHOWN_MILLISECONDS = 10_000;
  const own = (notice.value = { text, undo });
  if (!undo) setTimeout(() => notice.value === own && clearNotice(), SHOWN_MILLISECONDS);
}

function clearNotice(): void {
  notice.value = null;
}

export function withdrawOffer(): void {
  if (notice.value?.undo) clearNotice();
}

/** Whatever goes wrong in `work` is told to the user. */
export function attempt(work: () => Promise<unknown>, keepsNotice = false): void {
  if (!keepsNotice) clearNotice();
  work().catch((error: unknown) => {
    notice.value = { text: sentence(asMistake(error).message), isMistake: true };
  });
}

export function Notice(): JSX.Element {
  const { text, isMistake, undo } = notice.value ?? {};
  return (
    <div class="notice-place" role="status">
      {text && (
        <div class={isMistake ? "notice is-mistake" : "notice"}>
          <p>{text}</p>
          {undo && <button onClick={() => attempt(undo)}>Bring it back</button>}
          <button onClick={clearNotice}>Close</button>
        </div>
      )}
    </div>
  );
}
