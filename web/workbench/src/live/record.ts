// A live network is stored as what was done to it. The engine is deterministic, so doing that again
// gives the very same network; and doing all but the last step is undo.
import * as v from "valibot";
import { isToml, settingsOf, type Project } from "../project/project.js";
import { load, save } from "../project/storage.js";
import { valueText } from "../project/toml.js";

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
  /** As basisOf gave it. */
  basis: v.array(v.string()),
  point: count,
  participant: count,
  spareSeed: count,
  actions: v.array(Action),
});

export type Action = v.InferOutput<typeof Action>;
export type LiveRecord = v.InferOutput<typeof LiveRecord>;

const checksums = new WeakMap<Uint8Array, number>();

/** FNV-1a, since only secure pages may use the browser's own. A large file is sampled. */
function checksum(bytes: Uint8Array): number {
  let sum = checksums.get(bytes);
  if (sum !== undefined) return sum;
  sum = 0x811c9dc5 ^ bytes.length;
  const stride = Math.ceil(bytes.length / 2e6);
  for (let place = 0; place < bytes.length; place += stride)
    sum = Math.imul(sum ^ (bytes[place] ?? 0), 0x01000193);
  checksums.set(bytes, sum);
  return sum;
}

/** What a network may depend on: the settings, and each file. A record fits while all of its own are there. */
export function basisOf(project: Project): string[] {
  const settings = [...(settingsOf(project) ?? [])].filter(
    ([key]) => !["participants", "output", "data", "fit"].includes(key),
  );
  const files = [...project.files].filter(([name]) => !isToml(name));
  return [
    valueText(new Map(settings)),
    ...files.map(([name, bytes]) => `${name} ${checksum(bytes)}`),
  ];
}

export const loadLiveRecord = (project: string): Promise<LiveRecord | undefined> =>
  load(`${project}/live`);

export const saveLiveRecord = (project: string, record: LiveRecord): Promise<void> =>
  save([[`${project}/live`, record]]);
