// The browser's own store. What it refuses is held in memory, so that work can go on.
import { signal } from "@preact/signals";
import { createStore, get, keys, promisifyRequest, type UseStore } from "idb-keyval";

/** Whether anything would be lost on closing the page. */
export const isUnsaved = signal(false);
/** Whether the store has refused anything. */
export const isStoreFaulty = signal(false);

/** Changes that are not in the store yet. Undefined stands for a deletion. */
const waiting = new Map<string, unknown>();
let opened: UseStore | undefined;
const store = (): UseStore => (opened ??= createStore("deltalab", "format-1"));

async function reading<T>(read: () => Promise<T>, otherwise: T): Promise<T> {
  try {
    return await read();
  } catch {
    isStoreFaulty.value = true;
    return otherwise;
  }
}

export async function load<T>(key: string): Promise<T | undefined> {
  if (waiting.has(key)) return waiting.get(key) as T | undefined;
  return reading(() => get<T>(key, store()), undefined);
}

async function keysUnder(prefix: string): Promise<string[]> {
  const all = new Set(await reading(() => keys<string>(store()), []));
  for (const [key, value] of waiting) {
    if (value === undefined) all.delete(key);
    else all.add(key);
  }
  return [...all].filter((key) => key.startsWith(prefix));
}

export async function loadAll<T>(prefix: string): Promise<Map<string, T>> {
  const entries = (await keysUnder(prefix)).map(async (key) => [key, await load<T>(key)] as const);
  return new Map((await Promise.all(entries)) as (readonly [string, T])[]);
}

async function write(changes: [string, unknown][]): Promise<void> {
  await store()("readwrite", (objects) => {
    for (const [key, value] of changes) {
      if (value === undefined) objects.delete(key);
      else objects.put(value, key);
    }
    return promisifyRequest(objects.transaction);
  });
  for (const [key, value] of changes) if (waiting.get(key) === value) waiting.delete(key);
}

/**
 * Stores all of the changes or none. Undefined deletes a key. Earlier changes that were refused are
 * tried again afterwards, since these may have made room.
 */
export async function save(changes: [string, unknown][]): Promise<void> {
  for (const [key, value] of changes) waiting.set(key, value);
  try {
    await write(changes);
    if (isStoreFaulty.value) await write([...waiting]);
    isStoreFaulty.value = isUnsaved.value = false;
  } catch {
    isStoreFaulty.value = isUnsaved.value = true;
  }
}
