import { useEffect, useState } from "preact/hooks";
import { asMistake, type Mistake } from "../engine/mistake.js";

/** While it is pending, the rest is of the last question that was answered. */
export interface Pending<T> {
  value?: T;
  mistake?: Mistake;
  isPending: boolean;
}

/** Asks again, after a pause for typing, whenever `inputs` change. What is outdated is stopped. */
export function useAnswer<T>(
  ask: (signal: AbortSignal) => Promise<T>,
  inputs: unknown[],
  pauseMilliseconds = 0,
): Pending<T> {
  const [state, setState] = useState<{ value?: T; mistake?: Mistake; inputs?: unknown[] }>({});
  useEffect(() => {
    const outdated = new AbortController();
    const isWanted = (): boolean => !outdated.signal.aborted;
    const begin = (): void =>
      void ask(outdated.signal).then(
        (value) => isWanted() && setState({ value, inputs }),
        (error: unknown) =>
          isWanted() && setState(({ value }) => ({ value, mistake: asMistake(error), inputs })),
      );
    const timer = setTimeout(begin, state.inputs ? pauseMilliseconds : 0);
    return () => {
      clearTimeout(timer);
      outdated.abort();
    };
  }, inputs);
  const isPending = !state.inputs || inputs.some((input, index) => input !== state.inputs?.[index]);
  return { value: state.value, mistake: state.mistake, isPending };
}
