import { signal } from "@preact/signals";
import type { Answer, Trial } from "../engine/questions.js";
import type { Action } from "./record.js";
import { Session } from "./session.js";

export interface Speaker extends Answer<"words"> {
  /** For each word of the sets in turn: when training ended, and now. */
  firstTimes: (number | null)[];
  times: (number | null)[];
  trials: Trial[];
}

export class SpeakerSession extends Session {
  readonly speaker = signal<Speaker | null>(null);

  protected override async begin(): Promise<void> {
    const { answer: words } = await this.engine.ask({ ask: "words" });
    const { answer: times } = await this.engine.ask({ ask: "times" });
    this.speaker.value = { ...words, firstTimes: times, times, trials: [] };
  }

  protected override async perform(action: Action): Promise<void> {
    const before = this.speaker.value;
    if (action.ask !== "name" || !before) return;
    const { answer: trial } = await this.engine.ask(action);
    const { answer: times } = await this.engine.ask({ ask: "times" });
    this.speaker.value = { ...before, times, trials: [...before.trials, trial] };
  }
}
