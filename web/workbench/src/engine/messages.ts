// Between the page and a worker, which answers its orders one by one.
import type { Refusal } from "../../../src/instance.js";
import type { Request } from "../../../src/types.js";
import type { Answer, Files, Question, Remarks } from "./questions.js";

export interface JobOrder {
  request: Request;
  /** The folder in the archive that has the inputs, and the results in a folder of their own. */
  folder: string;
}

export interface Finished extends Remarks, Omit<Answer<"result">, "inputs"> {
  archive: Uint8Array;
  resultFolder: string;
  resultFiles: string[];
}

export type Order = { module: WebAssembly.Module; files: Files } | Question | JobOrder;

export type Report =
  | { progress: [task: string, done: number] }
  | { done: unknown }
  | { refusal: Refusal }
  | { fault: string };
