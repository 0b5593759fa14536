// Whether the job could run as it stands, and what the engine assumed in reading it.
import type { JSX } from "preact";
import type { Field } from "../engine/questions.js";
import { goTo, goToFile } from "../navigation.js";
import { current } from "../project/editing.js";
import type { Project } from "../project/project.js";
import type { JobKind } from "../project/requests.js";
import { JOB_WORDS, startJob } from "../results/jobs.js";
import { Elsewhere } from "../results/job_view.js";
import { Notes, Warnings } from "../ui/remarks.js";
import { sentence } from "../ui/wording.js";
import { fieldAtFault, shownAtField, type Check } from "./checking.js";
import { fieldId } from "./field.js";

interface Props {
  project: Project;
  job: JobKind;
  check: Check;
  /** Those on this screen. */
  fields: Field[];
}

export function StartButton({ job }: { job: JobKind }): JSX.Element {
  // Not the project that was drawn: leaving a field for this button may just have changed it.
  const start = (): void => {
    if (current.value) startJob(current.value, job);
    goTo("results");
  };
  return (
    <button class="primary" onClick={start}>
      {JOB_WORDS[job].verb}
    </button>
  );
}

function showField(key: string): void {
  const holder = document.getElementById(`${fieldId(key)}-field`);
  holder?.scrollIntoView({ block: "center" });
  holder?.querySelector<HTMLElement>("input, select, textarea")?.focus({ preventScroll: true });
}

export function Verdict({ project, job, check, fields }: Props): JSX.Element {
  const { mistake, value, isPending } = check;
  const field = fieldAtFault(project, fields, mistake);
  const isElsewhere = mistake && mistake.file !== project.main && project.files.has(mistake.file);
  const headline = mistake
    ? mistake.isTooLarge
      ? "Too large for a browser"
      : "Something to mend"
    : "Ready";
  return (
    <section
      class={`card verdict-card ${mistake ? "is-wrong" : ""}`}
      aria-label="Check"
      aria-busy={isPending}
    >
      <div aria-live="polite">
        <h2>{isPending ? "Checking…" : headline}</h2>
        {mistake && (
          <p class="mistake">
            {sentence(field ? shownAtField(project, mistake) : mistake.message)}
          </p>
        )}
        {!mistake && (
          <p class="help">
            {isPending
              ? "Your settings and files are being read."
              : `Press “${JOB_WORDS[job].verb}” when you like.`}
          </p>
        )}
      </div>
      <div class="row">
        {isElsewhere && <button onClick={() => goToFile(mistake.file)}>Open {mistake.file}</button>}
        {field && <button onClick={() => showField(field.key)}>Show the setting</button>}
      </div>
      {mistake?.isTooLarge && <Elsewhere project={project} job={job} />}
      <Warnings texts={value?.warnings ?? []} />
      {value && value.answer.understood.length + value.notes.length > 0 && (
        <h3>How your input was understood</h3>
      )}
      <Notes texts={[...new Set([...(value?.answer.understood ?? []), ...(value?.notes ?? [])])]} />
    </section>
  );
}
