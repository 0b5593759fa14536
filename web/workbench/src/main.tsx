// Starts the page, and listens to the window as a whole.
import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./app.js";
import { compiled } from "./engine/client.js";
import { Mistake } from "./engine/mistake.js";
import { addIncoming, addIncomingForKey, openIncoming } from "./files/adding.js";
import { dropped } from "./files/incoming.js";
import { catchUpLive, loadDroppedWeights } from "./live/live_tab.js";
import { followAddress, tab } from "./navigation.js";
import { catchUp, current, redo, undo } from "./project/editing.js";
import { isUnsaved } from "./project/storage.js";
import { jobs } from "./results/jobs.js";
import { refreshRuns } from "./results/runs.js";
import { DATA_KEY, hasData } from "./setup/fit_tab.js";
import { attempt } from "./ui/notice.js";
import BASE from "./styles/base.css?inline";
import SCREENS from "./styles/screens.css?inline";

const hasFiles = (event: DragEvent): boolean =>
  event.dataTransfer?.types.includes("Files") ?? false;

function onDrop(event: DragEvent): void {
  if (!hasFiles(event) || !event.dataTransfer) return;
  // Also from the editor, which would paste the file's text.
  event.preventDefault();
  event.stopPropagation();
  const incoming = dropped(event.dataTransfer);
  attempt(async () => {
    const [project, files] = [current.value, await incoming];
    if (!project) return openIncoming(files);
    if (tab.value === "live" && (await loadDroppedWeights(files))) return;
    return tab.value === "fit" && !hasData(project)
      ? addIncomingForKey(DATA_KEY, files)
      : addIncoming(files);
  });
}

function onKey(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
  // These have their own undo, or are not the project's.
  const isOwnAffair =
    event.target instanceof Element && event.target.closest("[data-draft], dialog");
  if (isOwnAffair || !current.value || tab.value === "live" || tab.value === "results") return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? redo : undo)();
}

function listen(): void {
  addEventListener("hashchange", () => attempt(followAddress, true));
  addEventListener("focus", () => void catchUp().then(refreshRuns).then(catchUpLive));
  addEventListener("keydown", onKey);
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  addEventListener("drop", onDrop, { capture: true });
  addEventListener("beforeunload", (event) => {
    // What is half typed counts too.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    if (isUnsaved.value || jobs.value.some((job) => !job.failure.value)) event.preventDefault();
  });
  effect(
    () => void (document.title = current.value ? `${current.value.name} · deltalab` : "deltalab"),
  );
}

document.head.append(
  Object.assign(document.createElement("style"), { textContent: BASE + SCREENS }),
);
listen();
attempt(async () => {
  try {
    await followAddress();
  } finally {
    document.body.replaceChildren();
    render(<App />, document.body);
  }
  await compiled.catch(() => {
    throw new Mistake(
      "this browser cannot run deltalab's simulations; use a current Chrome, Edge or Firefox",
    );
  });
  performance.mark("ready"); // for the benchmark
});
