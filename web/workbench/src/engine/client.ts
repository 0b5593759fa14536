// The engine as the page sees it: always on a worker, so that the page never waits.
import { applyDelta } from "fossil-delta";
import { engineFuses } from "../../../src/fuses.js";
import { unpack } from "../packed.js";
import type { OnProgress } from "./conversation.js";
import type { Finished, JobOrder, Order, Report } from "./messages.js";
import { Mistake } from "./mistake.js";
import type { Answer, Files, Question, Reply, Topic } from "./questions.js";
import EngineWorker from "./worker.js?worker&inline";

// The two modules are nearly the same, so the exact one is kept as its difference from the fast.
async function compile(): Promise<WebAssembly.Module> {
  const fast = await unpack("fast");
  if (await engineFuses()) return WebAssembly.compile(fast);
  return WebAssembly.compile(applyDelta(fast, await unpack("exact")));
}

export const compiled = compile();

/** Once `signal` is aborted the worker is gone, and every promise rejects with its reason. */
export class Engine {
  private readonly worker = new EngineWorker();
  private readonly ready: Promise<unknown>;
  private turn: Promise<unknown>;

  constructor(
    files: Files,
    private readonly signal: AbortSignal,
  ) {
    signal.addEventListener("abort", () => this.worker.terminate());
    this.ready = compiled.then((module) => this.send({ module, files }));
    this.turn = this.ready.catch(() => undefined);
  }

  ask<T extends Topic>(question: Question<T> & { ask: T }): Promise<Reply<Answer<T>>> {
    return this.inTurn(question as Question) as Promise<Reply<Answer<T>>>;
  }

  run(order: JobOrder, onProgress: OnProgress): Promise<Finished> {
    return this.inTurn(order, onProgress) as Promise<Finished>;
  }

  private inTurn(order: Order, onProgress?: OnProgress): Promise<unknown> {
    const done = Promise.all([this.ready, this.turn]).then(() => this.send(order, onProgress));
    this.turn = done.catch(() => undefined);
    return done;
  }

  private send(order: Order, onProgress?: OnProgress): Promise<unknown> {
    const { signal, worker } = this;
    const settled = new AbortController();
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      signal.addEventListener("abort", () => reject(signal.reason as Error), settled);
      worker.onerror = (event) => reject(new Error(event.message));
      worker.onmessage = ({ data }: MessageEvent<Report>) => {
        if ("progress" in data) onProgress?.(...data.progress);
        else if ("done" in data) resolve(data.done);
        else reject("refusal" in data ? Mistake.from(data.refusal) : new Error(data.fault));
      };
      worker.postMessage(order);
    }).finally(() => settled.abort());
  }
}

/** Lends an engine of its own to `work`. */
export async function withEngine<T>(
  files: Files,
  work: (engine: Engine) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  signal?.throwIfAborted();
  const over = new AbortController();
  signal?.addEventListener("abort", () => over.abort());
  try {
    return await work(new Engine(files, over.signal));
  } finally {
    over.abort();
  }
}
