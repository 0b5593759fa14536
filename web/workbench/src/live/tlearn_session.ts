import { signal } from "@preact/signals";
import type {
  Answer,
  Frame,
  Layout,
  PhaseKeys,
  Reply,
  SweepView,
  Topic,
} from "../engine/questions.js";
import { stemOf } from "../project/paths.js";
import type { ShownChart } from "../results/page_schema.js";
import { download } from "../ui/download.js";
import { Pace } from "./pace.js";
import type { Action } from "./record.js";
import { Session } from "./session.js";

export interface Wiring extends Layout {
  /** The slots at the ends of each connection. */
  from: Uint32Array;
  to: Uint32Array;
}

export interface NetworkState {
  sweeps: number;
  weights: Float32Array;
  lostNodes: string[];
  /** Sweeps and errors. */
  curve: [number, number][];
}

/** The pattern whose activations are on show. */
export type Shown =
  | { of: "training" | "probe"; view: SweepView }
  | ({ of: "test"; pattern: number } & Answer<"test">);

/** Sweeps a second, given how many the whole phase has. */
export const SPEEDS = {
  slow: () => 2,
  brisk: () => 30,
  steady: (sweeps: number) => Math.max(30, sweeps / 12),
  fastest: () => Infinity,
};

const SWEEPS_IF_NONE = 1000;
const MOST_CURVE_POINTS = 4000;
const SAVING_MILLISECONDS = 500;
const REPLAYED_AT_ONCE = 20_000;

const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);
const bufferOf = ({ files }: Reply<unknown>, name: string): ArrayBufferLike =>
  files.get(name)?.buffer ?? new ArrayBuffer(0);

export class TlearnSession extends Session {
  readonly wiring = signal<Wiring | null>(null);
  readonly state = signal<NetworkState | null>(null);
  readonly shown = signal<Shown | null>(null);
  /** Of the present weights. */
  readonly clusters = signal<ShownChart[] | null>(null);
  readonly isTraining = signal(false);
  readonly speed = signal<keyof typeof SPEEDS>("steady");
  readonly phase = signal("");
  /** What the user has changed of the phase's learning. */
  readonly keys = signal<PhaseKeys>({});
  private sweepsInPhase = 0;
  private pace = new Pace();

  /** That one press of Train takes, at most. */
  get stretch(): number {
    return this.wiring.value?.sweeps || SWEEPS_IF_NONE;
  }

  train(): void {
    this.isTraining.value = true;
    this.pace = new Pace();
    const { signal: life } = this.life;
    this.inTurn("train", () => this.trainOn(life).finally(() => (this.isTraining.value = false)));
  }

  pause(): void {
    this.isTraining.value = false;
  }

  override act(action: Action, onDone?: () => void): void {
    this.pause();
    super.act(action, onDone);
  }

  step(): void {
    this.act({ ask: "train", sweeps: 1, keys: this.keys.value });
  }

  /** If the network was learning, it goes on. */
  setLearning(key: string, value: string | number): void {
    const wasTraining = this.isTraining.value;
    const keys = { model: { ...this.keys.value.model, [key]: value } };
    this.act({ ask: "train", sweeps: 0, keys }, () => wasTraining && this.train());
  }

  test(pattern: number): void {
    this.look("test", () => this.showTest(pattern));
  }

  probe(input: string): void {
    this.look("probe", async () => {
      this.shown.value = {
        of: "probe",
        view: (await this.engine.ask({ ask: "probe", input })).answer,
      };
    });
  }

  cluster(): void {
    this.look("cluster", async () => {
      this.clusters.value = (await this.engine.ask({ ask: "cluster" })).answer;
    });
  }

  loadWeights(file: string, bytes: AllowSharedBufferSource): void {
    this.act({ ask: "load", file, text: new TextDecoder().decode(bytes) });
  }

  saveWeights(name: string): void {
    this.look("weightFile", async () => {
      const { answer } = await this.engine.ask({ ask: "weightFile" });
      download(`${stemOf(name)}.${this.state.value?.sweeps ?? 0}.wts`, answer);
    });
  }

  /** A rate that the user has typed is also meant for the next network. */
  protected override keptOnStartingAgain(): Action[] {
    return this.keys.value.model ? [{ ask: "train", sweeps: 0, keys: this.keys.value }] : [];
  }

  protected override async begin(): Promise<void> {
    this.state.value = this.shown.value = null;
    this.isTraining.value = false;
    await this.fetchWiring();
    this.phase.value = this.wiring.value?.phases[0] ?? "";
    await this.advance(0, {});
    await this.retest();
  }

  protected override async perform(action: Action): Promise<void> {
    if (action.ask === "name") return;
    if (action.ask === "train") {
      let left = action.sweeps;
      do left -= await this.advance(Math.min(left, REPLAYED_AT_ONCE), action.keys);
      while (left > 0);
      return action.sweeps === 0 ? this.retest() : undefined;
    }
    this.takeFrame(await this.engine.ask(action));
    if (action.ask === "phase") {
      this.phase.value = action.name;
      await this.fetchWiring();
    }
    await this.retest();
  }

  private look(topic: Topic, work: () => Promise<void>): void {
    this.pause();
    this.inTurn(topic, work);
  }

  private async fetchWiring(): Promise<void> {
    const reply = await this.engine.ask({ ask: "layout" });
    const [from, to] = [
      new Uint32Array(bufferOf(reply, "from")),
      new Uint32Array(bufferOf(reply, "to")),
    ];
    this.wiring.value = { ...reply.answer, from, to };
    this.keys.value = {};
    this.sweepsInPhase = 0;
  }

  // So that no activations of other weights stay on show.
  private async retest(): Promise<void> {
    const wanted = this.shown.value?.of === "test" ? this.shown.value.pattern : 0;
    await this.showTest(Math.min(wanted, (this.wiring.value?.testPatterns ?? 1) - 1));
  }

  private async showTest(pattern: number): Promise<void> {
    this.shown.value = {
      of: "test",
      pattern,
      ...(await this.engine.ask({ ask: "test", pattern })).answer,
    };
  }

  private takeFrame(reply: Reply<Frame>): void {
    const { sweeps, lostNodes, curveSweeps, curveErrors } = reply.answer;
    const before = this.state.value;
    // Loaded weights can take the count back.
    const kept = (before?.curve ?? []).filter(([at]) => at <= sweeps);
    const all = [
      ...kept,
      ...curveSweeps.map((at, index): [number, number] => [at, curveErrors[index] ?? NaN]),
    ];
    const curve = all.length > MOST_CURVE_POINTS ? all.filter((_, index) => index % 2 === 0) : all;
    this.state.value = {
      sweeps,
      lostNodes,
      curve,
      weights: new Float32Array(bufferOf(reply, "weights")),
    };
    this.clusters.value = null;
    this.hear(reply);
  }

  /** Returns how many sweeps were taken, which is fewer if training.stop_below was reached. */
  private async advance(sweeps: number, keys: PhaseKeys): Promise<number> {
    const reply = await this.engine.ask({ ask: "train", sweeps, keys });
    const taken = reply.answer.sweeps - (this.state.value?.sweeps ?? reply.answer.sweeps);
    this.takeFrame(reply);
    if (JSON.stringify(keys) !== JSON.stringify(this.keys.value)) this.keys.value = keys;
    this.sweepsInPhase += taken;
    this.pace.took(taken, reply.milliseconds);
    if (taken > 0 && reply.answer.last)
      this.shown.value = { of: "training", view: reply.answer.last };
    return taken;
  }

  /** Until it is paused, or has had a whole stretch. It is one action, which grows. */
  private async trainOn(life: AbortSignal): Promise<void> {
    const [earlier, keys] = [this.record.value.actions, this.keys.value];
    const goal = this.stretch - (this.sweepsInPhase % this.stretch);
    let done = 0;
    const keepSoFar = (): void => {
      if (done > 0 && !life.aborted) this.keep([...earlier, { ask: "train", sweeps: done, keys }]);
    };
    const saving = setInterval(keepSoFar, SAVING_MILLISECONDS);
    try {
      for (let hasStopped = false; this.isTraining.value && done < goal && !hasStopped;) {
        life.throwIfAborted();
        const frame = nextFrame();
        const wanted = Math.min(this.pace.due(SPEEDS[this.speed.value](this.stretch)), goal - done);
        const taken = wanted > 0 ? await this.advance(wanted, keys) : 0;
        done += taken;
        hasStopped = taken < wanted;
        await frame;
      }
    } finally {
      clearInterval(saving);
      keepSoFar();
    }
    if (this.isTraining.value) await this.retest();
  }
}
