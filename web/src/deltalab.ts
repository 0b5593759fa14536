// deltalab's jobs in a browser or in Node.js. docs/javascript.md is the manual.
import { engineFuses } from "./fuses.js";
import { instantiate, type Listeners } from "./instance.js";
import { InputError, type Files, type Options, type Request, type Result } from "./types.js";

export * from "./types.js";

export interface Engine {
  /** Both give the same bytes. "exact" serves where the multiply-add is not seen to fuse. */
  readonly kind: "fast" | "exact";
  /** Works on the calling thread, so a page should call it from a Worker. */
  run: (request: Request, files?: Files, options?: Options) => Promise<Result>;
}

/** `read` gives the bytes of "fast.wasm" or "exact.wasm", which lie beside this file. */
export async function loadEngine(read: (name: string) => Promise<BufferSource>): Promise<Engine> {
  const kind = (await engineFuses()) ? "fast" : "exact";
  const module = await WebAssembly.compile(await read(`${kind}.wasm`));
  return { kind, run: (request, files = {}, options = {}) => run(module, request, files, options) };
}

/** JSON would turn NaN and infinities into null, and so take their key away. */
function requestText(request: Request): string {
  return JSON.stringify(request, (key, value: unknown) => {
    if (typeof value === "number" && !Number.isFinite(value))
      throw new InputError(`the request: ${key} must be a finite number, not ${String(value)}`);
    return value;
  });
}

/** Lets messages and timers in. A timer of its own would be slowed in a hidden tab. */
function nextTurn(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

function listenersFor(result: Result, failure: AbortController, options: Options): Listeners {
  const fail = (reason: unknown): void => {
    failure.abort(reason);
  };
  return {
    finding: (text) => result.findings.push(text),
    warning: (text) => result.warnings.push(text),
    note: (text) => result.notes.push(text),
    file: (name, bytes) => result.files.set(name, bytes),
    answer: () => undefined,
    refuse: ({ message }) => fail(new InputError(message)),
    internalError: (text) => fail(new Error(`internal error: ${text}`)),
    cancelled: () => fail(options.signal?.reason),
    isCancelled: () => failure.signal.aborted || options.signal?.aborted === true,
    progress(task, done) {
      try {
        options.onProgress?.(task, done);
      } catch (error) {
        fail(error);
      }
    },
  };
}

// Each job has an instance of its own, since an instance never gives memory back.
async function run(
  module: WebAssembly.Module,
  request: Request,
  files: Files,
  options: Options,
): Promise<Result> {
  const TURN_MILLISECONDS = 25;
  const result: Result = { findings: [], warnings: [], notes: [], files: new Map() };
  const failure = new AbortController(); // keeps the first reason
  const instance = await instantiate(module, listenersFor(result, failure, options));
  const throwIfOver = (): void => {
    failure.signal.throwIfAborted();
    options.signal?.throwIfAborted();
  };

  for (const [name, contents] of Object.entries(files)) {
    instance.addFile(name, contents);
    throwIfOver();
  }
  instance.start(requestText(request));
  for (let turnBegan = performance.now(); instance.step(); throwIfOver()) {
    if (performance.now() - turnBegan < TURN_MILLISECONDS) continue;
    await nextTurn();
    turnBegan = performance.now();
  }
  throwIfOver();
  return result;
}
