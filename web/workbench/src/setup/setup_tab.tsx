import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import type { Field, Form } from "../engine/questions.js";
import { tab } from "../navigation.js";
import { edit } from "../project/editing.js";
import { isToml, mainText, settingsOf, type Project } from "../project/project.js";
import { usualJob, type JobKind } from "../project/requests.js";
import { textOf } from "../project/text.js";
import { Editor } from "../ui/editor.js";
import { Labelled, plainOptions, Select } from "../ui/inputs.js";
import { sentence } from "../ui/wording.js";
import { fieldAtFault, type Check } from "./checking.js";
import { fieldId } from "./field.js";
import { fieldPropsFor, isForFitting, Sections, type FormProps } from "./form.js";
import { StudyForm } from "./study_form.js";
import { Sweep } from "./table_controls.js";
import { Verdict } from "./verdict.js";

export interface TabProps {
  project: Project;
  form?: Form;
  check: Check;
}

const showsText = signal(false);

/** A form, beside its check and its text. */
export function FormScreen(
  props: TabProps & { job: JobKind; children: ComponentChildren },
): JSX.Element {
  const { project, form, check, job, children } = props;
  const isBroken = settingsOf(project) === null;
  const text = textOf(project.files.get(project.main));
  const fields =
    form?.fields.filter((field) =>
      tab.value === "fit"
        ? /^(data|fit|vocabulary|stimuli)\./.test(field.key)
        : !isForFitting(field),
    ) ?? [];
  // Such a mistake can be mended only in the text.
  const hasNoField =
    check.mistake?.file === project.main &&
    check.mistake.line > 0 &&
    !fieldAtFault(project, form?.fields ?? [], check.mistake);
  return (
    <div class="sidebar-last">
      <div class="side">
        <Verdict project={project} job={job} check={check} fields={isBroken ? [] : fields} />
        <details
          class="card"
          open={showsText.value || isBroken || hasNoField}
          onToggle={({ currentTarget }) => (showsText.value = currentTarget.open)}
        >
          <summary>The same as text: {project.main}</summary>
          {text === null ? (
            <p>It is not text in UTF-8. Save it as that, and add it again.</p>
          ) : (
            <Editor key={project.main} name={project.main} text={text} mistake={check.mistake} />
          )}
        </details>
      </div>
      <div class="stack">
        {isBroken ? (
          <p class="card">
            The form comes back when the text is mended. Undo takes back your last change.
          </p>
        ) : (
          children
        )}
      </div>
    </div>
  );
}

/** The comment that opens the file, without what it says about the command line. */
function Introduction({ project }: { project: Project }): JSX.Element | null {
  const comment = /^(#.*\n)+/.exec(mainText(project))?.[0].replace(/^# ?/gm, "").split("\n") ?? [];
  const [description, question, ...rest] = comment;
  if (!question?.endsWith("?")) return null;
  return (
    <section class="introduction" aria-label="The question">
      <h2>{question}</h2>
      <p class="help">
        {sentence(description ?? "")} {rest.filter((line) => !line.includes("deltalab ")).join(" ")}
      </p>
    </section>
  );
}

function MainFile({ project }: { project: Project }): JSX.Element | null {
  const names = [...project.files.keys()].filter(isToml).sort();
  if (names.length < 2) return null;
  return (
    <div class="card">
      <Labelled label="This project has several experiments. Work on">
        {(id) => (
          <Select
            id={id}
            value={project.main}
            options={plainOptions(names)}
            onChoose={(main) => edit({ main })}
          />
        )}
      </Labelled>
    </div>
  );
}

function ExperimentForm(props: FormProps): JSX.Element {
  const isOnlyFitted = usualJob(props.project) === "fit";
  const isForRuns = ({ key, label }: Field): boolean =>
    ["phases", "sweep", "participants"].includes(key) ||
    (key.startsWith("procedure.") && label !== "");
  const fields = props.form.fields.filter(
    (field) => !isForFitting(field) && !(isOnlyFitted && isForRuns(field)),
  );
  const sweep = fields.filter(({ key }) => key === "sweep").map(fieldPropsFor(props))[0];
  return (
    <>
      <Sections {...props} fields={fields} />
      {sweep && (
        <section class="card" id={`${fieldId("sweep")}-field`} aria-label="Compare settings">
          <h2>Compare settings</h2>
          <Sweep settings={props.settings} fields={fields} />
          {sweep.mistake && <p class="mistake">{sentence(sweep.mistake)}</p>}
        </section>
      )}
    </>
  );
}

export function SetupTab(props: TabProps): JSX.Element {
  const { project, form, check } = props;
  const settings = settingsOf(project);
  const job = usualJob(project);
  return (
    <FormScreen {...props} job={job}>
      <Introduction project={project} />
      {settings && job === "replicate" && <StudyForm project={project} settings={settings} />}
      <MainFile project={project} />
      {settings && form && job !== "replicate" && (
        <ExperimentForm project={project} settings={settings} form={form} mistake={check.mistake} />
      )}
    </FormScreen>
  );
}
