// An open project: its name, its tabs, and the tab on show.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Form } from "./engine/questions.js";
import { FilesTab } from "./files/files_tab.js";
import { canBeWatched, LiveTab } from "./live/live_tab.js";
import { addressOf, tab, type Tab } from "./navigation.js";
import { current, edit, future, past, redo, undo } from "./project/editing.js";
import { kindOf, type Project } from "./project/project.js";
import { downloadProject } from "./project/project_file.js";
import { usualJob, type JobKind } from "./project/requests.js";
import { jobs } from "./results/jobs.js";
import { ResultsTab } from "./results/results_tab.js";
import { runs } from "./results/runs.js";
import { useCheck, useForm } from "./setup/checking.js";
import { FitTab, hasData } from "./setup/fit_tab.js";
import { SetupTab } from "./setup/setup_tab.js";
import { StartButton } from "./setup/verdict.js";
import { ShareDialog } from "./share_dialog.js";
import { DraftInput } from "./ui/inputs.js";
import { attempt } from "./ui/notice.js";
import { capitalised } from "./ui/wording.js";

export function ProjectBar({ project }: { project: Project }): JSX.Element {
  const [isSharing, setSharing] = useState(false);
  return (
    <>
      <DraftInput
        class="title"
        aria-label="The project's name"
        text={project.name}
        onCommit={(name) => name.trim() && edit({ name: name.trim() })}
      />
      <button class="quiet" disabled={past.value.length === 0} onClick={undo}>
        Undo
      </button>
      <button class="quiet" disabled={future.value.length === 0} onClick={redo}>
        Redo
      </button>
      <button
        class="quiet"
        onClick={() => attempt(() => downloadProject(current.value ?? project))}
      >
        Save project
      </button>
      <button class="quiet" onClick={() => setSharing(true)}>
        Share
      </button>
      {isSharing && <ShareDialog project={project} onClose={() => setSharing(false)} />}
    </>
  );
}

function tabsOf(project: Project, form?: Form): [Tab, string][] {
  const own = kindOf(project) === "experiment" ? form : undefined;
  const isBusy = jobs.value.some((job) => job.project.id === project.id && !job.failure.value);
  const count = runs.value.length > 0 ? ` (${runs.value.length})` : "";
  const all: [Tab, string, boolean | undefined][] = [
    ["setup", capitalised(kindOf(project)), true],
    ["files", "Files", true],
    ["fit", "Fit to data", own?.canFit],
    ["live", "Live network", own && canBeWatched(own.family)],
    ["results", isBusy ? "Results (working…)" : `Results${count}`, true],
  ];
  return all.filter(([, , applies]) => applies).map(([name, title]) => [name, title]);
}

/** Null where no check is shown, since it would only slow a job or a live network. */
function jobToCheck(project: Project, form?: Form): JobKind | null {
  if (tab.value === "fit" && form?.canFit) return hasData(project) ? "fit" : null;
  const isLive = tab.value === "live" && (!form || canBeWatched(form.family));
  return tab.value === "results" || isLive ? null : usualJob(project);
}

export function ProjectScreen({ project }: { project: Project }): JSX.Element {
  const { value: form, isPending } = useForm(project);
  const check = useCheck(project, jobToCheck(project, form));
  const tabs = tabsOf(project, form);
  const shown = tabs.some(([name]) => name === tab.value) ? tab.value : isPending ? null : "setup";
  const canStart = shown === "fit" ? hasData(project) : shown !== "live" && shown !== null;
  const repeatsFit = shown === "results" && runs.value[0]?.job === "fit" && hasData(project);
  return (
    <>
      <nav class="tabs" aria-label="Parts of the project">
        {tabs.map(([name, title]) => (
          <a key={name} href={addressOf(project.id, name)} aria-current={name === shown && "page"}>
            {title}
          </a>
        ))}
        {canStart && (
          <StartButton job={shown === "fit" || repeatsFit ? "fit" : usualJob(project)} />
        )}
      </nav>
      <main>
        <h1 class="unseen">{project.name}</h1>
        {shown === "setup" && <SetupTab project={project} form={form} check={check} />}
        {shown === "files" && <FilesTab project={project} mistake={check.mistake} />}
        {shown === "fit" && <FitTab project={project} form={form} check={check} />}
        {shown === "live" && form && !isPending && (
          <LiveTab project={project} family={form.family} />
        )}
        {shown === "results" && <ResultsTab project={project} />}
      </main>
    </>
  );
}
