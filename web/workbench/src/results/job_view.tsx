import type { JSX } from "preact";
import { goTo } from "../navigation.js";
import { fileNameFor } from "../project/paths.js";
import type { Project } from "../project/project.js";
import { commandFor, type JobKind } from "../project/requests.js";
import { zipped } from "../project/zip.js";
import { download } from "../ui/download.js";
import { attempt } from "../ui/notice.js";
import { Alert } from "../ui/remarks.js";
import { duration } from "../ui/wording.js";
import { JOB_WORDS, type Job } from "./jobs.js";

/** Beyond this, the program is worth installing. */
const LONG_SECONDS = 300;

/** How to do the job outside the browser. */
export function Elsewhere({ project, job }: { project: Project; job: JobKind }): JSX.Element {
  const folder = fileNameFor(project.name);
  const save = async (): Promise<void> =>
    download(
      `${folder}.zip`,
      await zipped(
        new Map([...project.files].map(([name, bytes]) => [`${folder}/${name}`, bytes])),
      ),
    );
  return (
    <>
      <p>
        The deltalab program can use all of a computer or a cluster. Download the files, unzip them,
        and type this in their folder:
      </p>
      <pre class="command">{commandFor(project, job)}</pre>
      <button onClick={() => attempt(save)}>Download the files</button>
    </>
  );
}

export function JobView({ job }: { job: Job }): JSX.Element {
  const failure = job.failure.value;
  if (failure)
    return (
      <section class="card verdict-card is-wrong">
        <h2>{failure.isTooLarge ? "This is too large for a browser" : "Something to mend"}</h2>
        <Alert mistake={failure} />
        {failure.isTooLarge && <Elsewhere project={job.project} job={job.kind} />}
        <div class="row">
          <button onClick={() => goTo(job.kind === "fit" ? "fit" : "setup")}>
            Back to the settings
          </button>
          <button class="quiet" onClick={job.dismiss}>
            Dismiss
          </button>
        </div>
      </section>
    );
  const { task, done, secondsLeft } = job.progress.value;
  return (
    <section class="card">
      <h2>{JOB_WORDS[job.kind].noun} under way</h2>
      <div class="row">
        <progress aria-label={task} {...(done > 0 && { value: done })} />
        <button onClick={job.dismiss}>Stop</button>
      </div>
      <p class="help">
        {task}
        {secondsLeft !== null && `: about ${duration(secondsLeft)} left`}. You can go on working
        meanwhile.
      </p>
      {(secondsLeft ?? 0) > LONG_SECONDS && <Elsewhere project={job.project} job={job.kind} />}
    </section>
  );
}
