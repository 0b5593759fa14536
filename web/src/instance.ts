// One instance of the module, with strings and arrays in place of addresses. The other side is
// web/binding/exports.cpp.
import { transcode } from "./transcode.js";

type Message = "finding" | "warning" | "note" | "answer" | "internalError" | "cancelled";

/** The user's mistake. `message` begins with the place; `file` is "" and `line` 0 if unknown. */
export interface Refusal {
  message: string;
  file: string;
  line: number;
  isTooLarge: boolean;
}

/** None of these may throw, since the C++ cannot be unwound from outside. */
export interface Listeners extends Record<Message, (text: string) => void> {
  refuse: (refusal: Refusal) => void;
  progress: (task: string, done: number) => void;
  isCancelled: () => boolean;
  file: (name: string, bytes: Uint8Array) => void;
}

export interface Instance {
  addFile: (name: string, contents: Uint8Array | string) => void;
  start: (request: string) => void;
  /** Does a piece of the job. False once it is over. */
  step: () => boolean;
  /** For the workbench alone: see web/binding/workbench/questions.h. */
  ask: (question: string) => void;
}

interface Exports {
  memory: WebAssembly.Memory;
  _initialize: () => void;
  begin: (spareSeed: number) => void;
  addFile: (nameSize: number, size: number) => void;
  start: (requestSize: number) => void;
  step: () => number;
  ask: (questionSize: number) => void;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** `view` gives a part of the module's memory. `fill` takes arrays from the front of `pending`. */
function hostFunctions(
  view: (address: number, size?: number) => Uint8Array,
  pending: Uint8Array[],
  listeners: Listeners,
): WebAssembly.ModuleImports {
  const text = (address: number, size = view(address).indexOf(0)): string =>
    decoder.decode(view(address, size));
  return {
    tell(kind: number, message: number, size: number): void {
      listeners[text(kind) as Message](text(message, size));
    },
    refuse(message: number, size: number, file: number, line: number, isTooLarge: number): void {
      const place = { file: text(file), line };
      listeners.refuse({ message: text(message, size), ...place, isTooLarge: isTooLarge !== 0 });
    },
    progress(task: number, done: number): void {
      listeners.progress(text(task), done);
    },
    isCancelled: listeners.isCancelled,
    takeFile(name: number, bytes: number, size: number): void {
      listeners.file(text(name), view(bytes, size).slice());
    },
    fill(room: number, size: number): void {
      view(room, size).set(pending.shift() ?? []);
    },
    transcode(from: number, size: number, name: number, to: number, most: number, isWhole: number) {
      const decoded = transcode(view(from, size), text(name));
      if (decoded === null) return -1;
      view(isWhole, 1)[0] = Number(decoded.isWhole);
      return encoder.encodeInto(decoded.text, view(to, most)).written;
    },
  };
}

/** What the C library imports. Its environment is empty, and it has no streams and no clock. */
function systemFunctions(
  module: WebAssembly.Module,
  view: (address: number, size: number) => Uint8Array,
): WebAssembly.Imports {
  const NOT_SUPPORTED = 52;
  const environment: WebAssembly.ModuleImports = {
    environ_get: () => 0,
    environ_sizes_get(count: number, size: number) {
      for (const address of [count, size]) view(address, 4).fill(0);
      return 0;
    },
  };
  const imports: WebAssembly.Imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module))
    (imports[from] ??= {})[name] = environment[name] ?? (() => NOT_SUPPORTED);
  return imports;
}

/** Below 2^53, so that JSON keeps it exactly. */
export function drawSeed(): number {
  const [bits = 0n] = crypto.getRandomValues(new BigUint64Array(1));
  return Number(bits >> 11n);
}

export async function instantiate(
  module: WebAssembly.Module,
  listeners: Listeners,
): Promise<Instance> {
  const pending: Uint8Array[] = [];
  // The buffer is a new one whenever memory has grown.
  const view = (address: number, size?: number): Uint8Array =>
    new Uint8Array(exports.memory.buffer, address, size);
  const host = hostFunctions(view, pending, listeners);
  const imports = { ...systemFunctions(module, view), host };
  const exports = (await WebAssembly.instantiate(module, imports)).exports as unknown as Exports;
  exports._initialize();
  exports.begin(drawSeed());

  const offer = (contents: Uint8Array | string): number => {
    const bytes = typeof contents === "string" ? encoder.encode(contents) : contents;
    pending.push(bytes);
    return bytes.length;
  };
  return {
    addFile(name, contents) {
      exports.addFile(offer(name), offer(contents));
    },
    start(request) {
      exports.start(offer(request));
    },
    step: () => exports.step() !== 0,
    ask(question) {
      exports.ask(offer(question));
    },
  };
}
