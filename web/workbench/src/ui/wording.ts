export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const whole = (number: number): string => number.toLocaleString("en-GB");

export const counted = (count: number, noun: string): string =>
  `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;

/** The engine's messages are written for a terminal. A key or file at the start keeps its case. */
export const sentence = (message: string): string =>
  (/^(?!deltalab)[a-z]+ /.test(message) ? capitalised(message) : message) +
  (/[.?!]$/.test(message) ? "" : ".");

/** "learning_rate" as "Learning rate". */
export const inWords = (name: string): string =>
  capitalised(name.replaceAll("_", " ").replaceAll(".", ": "));

export function duration(seconds: number): string {
  if (seconds < 90) return counted(Math.max(1, Math.round(seconds)), "second");
  return seconds < 5400
    ? counted(Math.round(seconds / 60), "minute")
    : counted(Math.round(seconds / 3600), "hour");
}

export const moment = (milliseconds: number): string =>
  new Date(milliseconds).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

export const signed = (number: number, decimals: number): string =>
  `${number < 0 ? "−" : "+"}${Math.abs(number).toFixed(decimals)}`;
