import type { Refusal } from "../../../src/instance.js";

/** Something for the user to mend. Any other error is ours. */
export class Mistake extends Error implements Refusal {
  override name = "Mistake";

  constructor(
    message: string,
    readonly file = "",
    readonly line = 0,
    readonly isTooLarge = false,
  ) {
    super(message);
  }

  static from({ message, file, line, isTooLarge }: Refusal): Mistake {
    return new Mistake(message, file, line, isTooLarge);
  }

  /** The message without its place. */
  get reason(): string {
    const place = this.line > 0 ? `${this.file}:${this.line}: ` : `${this.file}: `;
    return this.message.startsWith(place) ? this.message.slice(place.length) : this.message;
  }
}

export function asMistake(error: unknown): Mistake {
  if (error instanceof Mistake) return error;
  console.error(error);
  return new Mistake(`deltalab itself went wrong (${String(error)}). Your work is as it was`);
}
