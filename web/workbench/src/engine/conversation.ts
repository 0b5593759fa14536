// One instance of the engine, on the calling thread.
import { instantiate, type Instance, type Listeners } from "../../../src/instance.js";
import type { Request } from "../../../src/types.js";
import { Mistake } from "./mistake.js";
import type { Answer, Files, Question, Reply, Topic } from "./questions.js";

export type OnProgress = (task: string, done: number) => void;

const emptyReply = (): Reply<unknown> => ({
  answer: null,
  milliseconds: 0,
  findings: [],
  warnings: [],
  notes: [],
  files: new Map(),
});

export class Conversation {
  private instance!: Instance;
  private reply = emptyReply();
  private failure: Error | null = null;
  private onProgress?: OnProgress;

  static async about(module: WebAssembly.Module, files: Files): Promise<Conversation> {
    const talk = new Conversation();
    talk.instance = await instantiate(module, talk.listeners());
    for (const [name, bytes] of files) talk.exchange(() => talk.instance.addFile(name, bytes));
    return talk;
  }

  ask<T extends Topic>(question: Question<T> & { ask: T }): Reply<Answer<T>> {
    return this.exchange(() => this.instance.ask(JSON.stringify(question))) as Reply<Answer<T>>;
  }

  /** The reply's files are the output folder. */
  run(request: Request, onProgress?: OnProgress): Reply<Answer<"result">> {
    this.onProgress = onProgress;
    const reply = this.exchange(() => {
      this.instance.start(JSON.stringify(request));
      while (this.instance.step());
    });
    return { ...reply, answer: this.ask({ ask: "result" }).answer };
  }

  private exchange(speak: () => void): Reply<unknown> {
    const began = performance.now();
    speak();
    this.reply.milliseconds = performance.now() - began;
    const { reply, failure } = this;
    [this.reply, this.failure] = [emptyReply(), null];
    if (failure) throw failure;
    return reply;
  }

  private listeners(): Listeners {
    return {
      answer: (text) => (this.reply.answer = JSON.parse(text) as unknown),
      finding: (text) => this.reply.findings.push(text),
      warning: (text) => this.reply.warnings.push(text),
      note: (text) => this.reply.notes.push(text),
      file: (name, bytes) => this.reply.files.set(name, bytes),
      refuse: (refusal) => (this.failure = Mistake.from(refusal)),
      internalError: (text) => (this.failure = new Error(text)),
      progress: (task, done) => this.onProgress?.(task, done),
      // Work is stopped by ending its worker.
      isCancelled: () => false,
      cancelled: () => undefined,
    };
  }
}
