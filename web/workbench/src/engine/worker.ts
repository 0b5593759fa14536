import { zipSync } from "fflate";
import { unusedName } from "../project/paths.js";
import { Conversation } from "./conversation.js";
import type { Finished, JobOrder, Order, Report } from "./messages.js";
import { Mistake } from "./mistake.js";
import type { Files } from "./questions.js";

const PROGRESS_MILLISECONDS = 100;

const report = (message: Report): void => postMessage(message);

// Only the files that were read go with it, so sharing a simulation shares nobody's data. A study
// is its whole folder.
function runJob(talk: Conversation, files: Files, { request, folder }: JobOrder): Finished {
  let reported = -Infinity;
  const reply = talk.run(request, (task, done) => {
    if (performance.now() - reported < PROGRESS_MILLISECONDS) return;
    reported = performance.now();
    report({ progress: [task, done] });
  });
  report({ progress: ["Packing the results", 1] });
  const {
    answer: { inputs, ...shown },
    files: results,
    findings,
    warnings,
    notes,
  } = reply;
  const resultFolder = unusedName("results", [...files.keys()]);
  const packed: Record<string, Uint8Array> = {};
  const isInput = (name: string): boolean => inputs.includes(name) || request.job === "replicate";
  for (const [name, bytes] of files) if (isInput(name)) packed[`${folder}/${name}`] = bytes;
  for (const [name, bytes] of results) packed[`${folder}/${resultFolder}/${name}`] = bytes;
  const archive = zipSync(packed, { level: 1 });
  return {
    findings,
    warnings,
    notes,
    ...shown,
    archive,
    resultFolder,
    resultFiles: [...results.keys()],
  };
}

function failureReport(error: unknown): Report {
  if (error instanceof Mistake) {
    const { message, file, line, isTooLarge } = error;
    return { refusal: { message, file, line, isTooLarge } };
  }
  if (!(error instanceof RangeError)) return { fault: String(error) };
  return {
    refusal: { message: "the browser ran out of memory", file: "", line: 0, isTooLarge: true },
  };
}

let talk: Conversation;
let files: Files;

async function obey(order: Order): Promise<unknown> {
  if ("ask" in order) return talk.ask(order);
  if ("folder" in order) return runJob(talk, files, order);
  files = order.files;
  talk = await Conversation.about(order.module, files);
  return null;
}

onmessage = ({ data }: MessageEvent<Order>) => {
  obey(data).then(
    (done) => report({ done }),
    (error: unknown) => report(failureReport(error)),
  );
};
