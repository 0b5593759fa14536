// One network on a worker, and the record of what has been done to it.
import { signal } from "@preact/signals";
import { drawSeed } from "../../../src/instance.js";
import { Engine } from "../engine/client.js";
import { asMistake, type Mistake } from "../engine/mistake.js";
import type { Remarks, Topic } from "../engine/questions.js";
import type { Project } from "../project/project.js";
import { placedIn } from "../project/requests.js";
import { withdrawOffer } from "../ui/notice.js";
import { basisOf, loadLiveRecord, saveLiveRecord, type Action, type LiveRecord } from "./record.js";

export abstract class Session {
  readonly record = signal<LiveRecord>({
    basis: [],
    point: 0,
    participant: 1,
    spareSeed: drawSeed(),
    actions: [],
  });
  /** The names of the sweep's points. */
  readonly points = signal<string[]>([]);
  readonly isBuilding = signal(true);
  /** Whether a network of an earlier state of the experiment is still in the store. */
  readonly hasOlderNetwork = signal(false);
  readonly mistake = signal<Mistake | null>(null);
  /** What was being asked when that mistake came up. */
  lastTopic: Topic = "open";
  readonly remarks = signal<Omit<Remarks, "findings">>({ warnings: [], notes: [] });

  protected engine!: Engine;
  protected life = new AbortController();
  private lastStored = "";
  private turn: Promise<unknown> = Promise.resolve();

  constructor(readonly project: Project) {}

  /** Fetches what there is to show of a network that has just been made. */
  protected abstract begin(): Promise<void>;
  /** Does it, and shows the outcome. */
  protected abstract perform(action: Action): Promise<void>;

  /** Takes up the stored network, at first and whenever another tab has changed it. */
  async resume(): Promise<void> {
    const stored = await loadLiveRecord(this.project.id);
    const json = JSON.stringify(stored ?? null);
    if (json === this.lastStored || this.life.signal.aborted) return;
    this.lastStored = json;
    const basis = basisOf(this.project);
    const fits = stored?.basis.every((part) => basis.includes(part));
    this.hasOlderNetwork.value = !fits && (stored?.actions.length ?? 0) > 0;
    this.rebuild(stored && fits ? stored : { ...this.record.value, basis, actions: [] });
  }

  end(): void {
    this.life.abort();
  }

  /** The action is recorded only if it succeeds. */
  act(action: Action, onDone?: () => void): void {
    this.inTurn(action.ask, async () => {
      await this.perform(action);
      this.keep([...this.record.value.actions, action]);
      onDone?.();
    });
  }

  undo(): void {
    this.become({ ...this.record.value, actions: this.record.value.actions.slice(0, -1) });
  }

  /** Returns what undoes it. */
  startAgain(choice: Partial<Pick<LiveRecord, "point" | "participant">> = {}): () => void {
    const before = this.record.value;
    this.become({ ...before, ...choice, actions: this.keptOnStartingAgain() });
    return () => this.life.signal.aborted || this.become(before);
  }

  protected keptOnStartingAgain(): Action[] {
    return [];
  }

  /** After all earlier work. What goes wrong is shown, unless the network has been replaced. */
  protected inTurn(topic: Topic, work: () => Promise<unknown>): void {
    const { signal: life } = this.life;
    this.turn = this.turn.then(async () => {
      if (life.aborted) return;
      this.mistake.value = null;
      this.lastTopic = topic;
      await work().catch((error: unknown) => {
        if (!life.aborted) this.mistake.value = placedIn(this.project, asMistake(error));
      });
    });
  }

  protected keep(actions: Action[]): void {
    this.record.value = { ...this.record.value, actions };
    this.hasOlderNetwork.value = false;
    this.lastStored = JSON.stringify(this.record.value);
    withdrawOffer(); // to bring back a network, which would now take the place of this one
    void saveLiveRecord(this.project.id, this.record.value);
  }

  protected hear({ warnings, notes }: Remarks): void {
    if (warnings.length + notes.length === 0) return;
    const known = this.remarks.value;
    const joined = (...lists: string[][]): string[] => [...new Set(lists.flat())];
    this.remarks.value = {
      warnings: joined(known.warnings, warnings),
      notes: joined(known.notes, notes),
    };
  }

  private become(record: LiveRecord): void {
    this.rebuild(record);
    this.keep(record.actions);
  }

  private rebuild(record: LiveRecord): void {
    this.life.abort();
    const life = (this.life = new AbortController());
    const engine = (this.engine = new Engine(this.project.files, life.signal));
    this.record.value = record;
    this.remarks.value = { warnings: [], notes: [] };
    this.isBuilding.value = true;
    this.inTurn("open", async () => {
      try {
        const { point, participant, spareSeed } = record;
        const opened = await engine.ask({
          ask: "open",
          experiment: this.project.main,
          point,
          participant,
          spareSeed,
        });
        this.points.value = opened.answer;
        this.hear(opened);
        await this.begin();
        for (const action of record.actions) await this.perform(action);
      } finally {
        if (!life.signal.aborted) this.isBuilding.value = false;
      }
    });
  }
}
