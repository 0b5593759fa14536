/** How many sweeps a frame may have: as many as the chosen speed asks, and the engine has time for. */
export class Pace {
  private static readonly WORK_MILLISECONDS = 10;
  private owed = 1;
  private affordable = 16;
  private before = performance.now();

  due(sweepsASecond: number): number {
    const now = performance.now();
    const earned = (sweepsASecond * Math.max(now - this.before, 1)) / 1000;
    this.before = now;
    this.owed = Math.min(this.owed + earned, this.affordable);
    const due = Math.floor(this.owed);
    this.owed -= due;
    return due;
  }

  /** Clocks may be coarse, so it grows by at most a doubling. */
  took(sweeps: number, milliseconds: number): void {
    if (sweeps === 0) return;
    const fitting = (sweeps * Pace.WORK_MILLISECONDS) / Math.max(milliseconds, 0.1);
    this.affordable = Math.max(2, Math.min(2 * this.affordable, fitting));
  }
}
