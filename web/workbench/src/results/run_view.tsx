import type { JSX } from "preact";
import { Mistake } from "../engine/mistake.js";
import { openNew } from "../navigation.js";
import { baseName, fileNameFor } from "../project/paths.js";
import { newProject, type Project } from "../project/project.js";
import { OWN_STUDY } from "../project/requests.js";
import { unzipped } from "../project/zip.js";
import { download } from "../ui/download.js";
import { DraftInput, Select, type Option } from "../ui/inputs.js";
import { attempt, tell } from "../ui/notice.js";
import { Notes, Warnings } from "../ui/remarks.js";
import { duration, moment } from "../ui/wording.js";
import { Comparison } from "./comparison.js";
import { chosenRuns } from "./jobs.js";
import { hasContent, SectionView } from "./page_view.js";
import { deleteRun, keepRun, loadArchive, runs, type Run } from "./runs.js";

interface Props {
  project: Project;
  run: Run;
}

const MOST_FILES_LISTED = 60;

async function downloadOne({ project, run }: Props, name: string): Promise<void> {
  const wanted = `${run.folder}/${run.resultFolder}/${name}`;
  const [bytes] = (
    await unzipped(run.name, await loadArchive(project.id, run), (entry) => entry === wanted)
  ).values();
  if (!bytes) throw new Mistake(`"${run.name}" has no ${name}`);
  download(baseName(name), bytes);
}

/** A design becomes the experiment that it wrote. Anything else gives back its inputs as they were. */
async function openAsProject({ project, run }: Props): Promise<void> {
  const isWanted = (entry: string): boolean =>
    run.job === "design" || !entry.startsWith(`${run.folder}/${run.resultFolder}/`);
  const entries = await unzipped(run.name, await loadArchive(project.id, run), isWanted);
  const prefix =
    [`${run.folder}/${OWN_STUDY}/`, `${run.folder}/`].find((each) =>
      entries.has(each + run.main),
    ) ?? "";
  const files = new Map([...entries].map(([entry, bytes]) => [entry.slice(prefix.length), bytes]));
  const main = run.job === "design" ? `${run.resultFolder}/experiment.toml` : run.main;
  if (!files.has(main)) throw new Mistake(`"${run.name}" has no experiment`);
  await openNew({ ...newProject(`${project.name}, ${run.name}`, files, main), study: run.study });
}

function ResultFiles(props: Props): JSX.Element {
  const { job, resultFiles, resultFolder } = props.run;
  const names = resultFiles
    .toSorted((a, b) => a.split("/").length - b.split("/").length)
    .slice(0, MOST_FILES_LISTED);
  const record = resultFiles.find((name) => baseName(name) === "run.json");
  return (
    <details class="card">
      <summary>
        <h3>Tables and other files</h3>
      </summary>
      <div class="row">
        {names.map((name) => (
          <button key={name} onClick={() => attempt(() => downloadOne(props, name))}>
            {name}
          </button>
        ))}
      </div>
      <p>“Download results” has all of them, with the files that they were made from.</p>
      {record !== undefined && (
        <>
          <p>In that folder, the deltalab program makes the very same tables again with:</p>
          <pre class="command">
            deltalab {job === "fit" ? "fit" : "run"} {resultFolder}/{record} -o again
          </pre>
        </>
      )}
    </details>
  );
}

function RunHeading({ project, run }: Props): JSX.Element {
  const { compared } = chosenRuns.value;
  const others = runs.value
    .filter(({ id }) => id !== run.id)
    .map(({ id, name }): Option => [id, `Compare with ${name}`]);
  const downloadAll = async (): Promise<void> =>
    download(`${fileNameFor(`${run.folder} ${run.name}`)}.zip`, await loadArchive(project.id, run));
  const remove = async (): Promise<void> =>
    tell(`${run.name} was deleted.`, await deleteRun(project.id, run));
  return (
    <section class="card">
      <h2 class="unseen">{run.name}</h2>
      <div class="row">
        <DraftInput
          class="title"
          aria-label="The run's name"
          text={run.name}
          onCommit={(name) =>
            attempt(() => keepRun(project.id, { ...run, name: name.trim() || run.name }))
          }
        />
        <span class="faint">
          {moment(run.finished)}, in {duration(run.seconds)}
        </span>
      </div>
      <div class="row">
        <button onClick={() => attempt(downloadAll)}>Download results</button>
        {others.length > 0 && (
          <Select
            aria-label="Compare with another run"
            value={others.some(([id]) => id === compared) ? compared : ""}
            options={[["", "Compare with…"], ...others]}
            onChoose={(id) => (chosenRuns.value = { shown: run.id, compared: id })}
          />
        )}
        <button onClick={() => attempt(() => openAsProject({ project, run }))}>
          {run.job === "design" ? "Open as an experiment" : "Open its settings as a new project"}
        </button>
        <button class="quiet" onClick={() => attempt(remove)}>
          Delete
        </button>
      </div>
      {run.revision !== project.revision && (
        <p class="help">
          The project has been changed since. These results are for the settings as they were.
        </p>
      )}
    </section>
  );
}

function Report(props: Props): JSX.Element {
  const { page, warnings, notes } = props.run;
  const said = JSON.stringify(page);
  const isNew = (text: string): boolean => !said.includes(JSON.stringify(text).slice(1, -1));
  return (
    <>
      <section class="card prose findings">
        <h3>{page.title}</h3>
        {page.lead.map((paragraph, index) => (
          <p key={index}>{paragraph}</p>
        ))}
        <Warnings texts={[...page.warnings, ...warnings.filter(isNew)]} />
        <Notes texts={notes.filter(isNew)} />
      </section>
      {page.sections.filter(hasContent).map((section, index) => (
        <SectionView key={index} section={section} />
      ))}
      <ResultFiles {...props} />
    </>
  );
}

export function RunView(props: Props): JSX.Element {
  const other = runs.value.find(
    ({ id }) => id === chosenRuns.value.compared && id !== props.run.id,
  );
  return (
    <>
      <RunHeading {...props} />
      {other ? <Comparison key={other.id} runs={[other, props.run]} /> : <Report {...props} />}
    </>
  );
}
