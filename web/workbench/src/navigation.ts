// The address says what is on screen: "#/ID/TAB", or nothing for the start. So reloading and the
// browser's Back button work.
import { signal } from "@preact/signals";
import { current, show } from "./project/editing.js";
import { LINK_MARK, projectFromLink } from "./project/link.js";
import type { Project } from "./project/project.js";
import { loadProject, readShelf, saveProject } from "./project/shelf.js";
import { refreshRuns } from "./results/runs.js";

const TABS = ["setup", "files", "fit", "live", "results"] as const;
export type Tab = (typeof TABS)[number];

export const tab = signal<Tab>("setup");
/** The one that the Files tab shows. */
export const chosenFile = signal("");

export const addressOf = (id: string, wanted: Tab = "setup"): string => `#/${id}/${wanted}`;

export function goTo(wanted: Tab): void {
  if (current.value) location.hash = addressOf(current.value.id, wanted);
}

export function goToFile(name: string): void {
  chosenFile.value = name;
  goTo("files");
}

export async function openNew(project: Project, wanted?: Tab): Promise<void> {
  await saveProject(project);
  location.hash = addressOf(project.id, wanted);
}

export async function followAddress(): Promise<void> {
  const address = location.hash;
  if (address.startsWith(LINK_MARK)) {
    // Or else each reload would make another copy.
    history.replaceState(null, "", "#");
    await followAddress();
    return openNew(await projectFromLink(address));
  }
  const [, id, wanted] = address.split("/");
  if (id === undefined || id !== current.value?.id) {
    const project = id === undefined ? undefined : await loadProject(id);
    if (!project) await readShelf();
    if (location.hash !== address) return;
    show(project ?? null);
    await refreshRuns();
  }
  tab.value = TABS.find((each) => each === wanted) ?? "setup";
  scrollTo(0, 0);
}
