import type { JSX } from "preact";
import type { Project } from "../project/project.js";
import { usualJob } from "../project/requests.js";
import { moment } from "../ui/wording.js";
import { JobView } from "./job_view.js";
import { chosenRuns, JOB_WORDS, jobs } from "./jobs.js";
import { RunView } from "./run_view.js";
import { runs } from "./runs.js";

export function ResultsTab({ project }: { project: Project }): JSX.Element {
  const own = jobs.value.filter((job) => job.project.id === project.id);
  const { shown } = chosenRuns.value;
  // An older run under a job that is awaited, or has failed, would be taken for its result.
  const run =
    runs.value.find(({ id }) => id === shown) ??
    (own.some(({ id }) => id === shown) ? undefined : runs.value[0]);
  if (own.length === 0 && !run)
    return (
      <p class="card">
        There are no results yet. Press “{JOB_WORDS[usualJob(project)].verb}” above. Every run is
        kept here, so that you can compare them.
      </p>
    );
  return (
    <div class="sidebar-first">
      <section class="card" aria-labelledby="runs-heading">
        <h2 id="runs-heading">Kept runs</h2>
        {runs.value.length === 0 && <p class="help">None yet.</p>}
        <ul class="choices">
          {runs.value.map(({ id, name, finished }) => (
            <li key={id}>
              <button
                aria-current={id === run?.id}
                onClick={() => (chosenRuns.value = { shown: id, compared: "" })}
              >
                <span>{name}</span>
                <small>{moment(finished).split(", ").at(-1)}</small>
              </button>
            </li>
          ))}
        </ul>
      </section>
      <div class="stack">
        {own.map((job) => (
          <JobView key={job.id} job={job} />
        ))}
        {run && <RunView key={run.id} project={project} run={run} />}
      </div>
    </div>
  );
}
