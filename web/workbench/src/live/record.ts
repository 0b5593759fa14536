// A live network is stored as what was done to it. The engine is deterministic, so doing that again
// gives the very same network; and doing all but the last step is undo.
import * as v from "valibot";
import { load, save } from "../project/storage.js";

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const keys = v.record(v.string(), v.record(v.string(), v.union([v.string(), v.number()])));

const Action = v.variant("ask", [
  v.object({ ask: v.literal("train"), sweeps: count, keys }),
  v.object({ ask: v.literal("phase"), name: v.string() }),
  v.object({ ask: v.literal("lesion"), keys }),
  v.object({ ask: v.literal("load"), file: v.string(), text: v.string() }),
  v.object({ ask: v.literal("name"), word: v.string() }),
]);

export const LiveRecord = v.object({
  /** Of the project. For any other, the record means nothing. */
  revision: v.string(),
  point: count,
  participant: count,
  spareSeed: count,
  actions: v.array(Action),
});

export type Action = v.InferOutput<typeof Action>;
export type LiveRecord = v.InferOutput<typeof LiveRecord>;

export const loadLiveRecord = (project: string): Promise<LiveRecord | undefined> => load(`${project}/live`);

export const saveLiveRecord = (project: string, record: LiveRecord): Promise<void> =>
  save([[`${project}/live`, record]]);
