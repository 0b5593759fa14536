import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import type { Form } from "../engine/questions.js";
import { edit } from "../project/editing.js";
import { isToml, mainText, settingsOf, type Project } from "../project/project.js";
import { usualJob, type JobKind } from "../project/requests.js";
import { Editor } from "../ui/editor.js";
import { Labelled, plainOptions, Select } from "../ui/inputs.js";
import { sentence } from "../ui/wording.js";
import type { Check } from "./checking.js";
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
export function FormScreen(props: TabProps & { job: JobKind; children: ComponentChildren }): JSX.Element {
  const { project, form, check, job, children } = props;
  const isBroken = settingsOf(project) === null;
  const fields = form?.fields.filter((field) => isForFitting(field) === (job === "fit")) ?? [];
  return (
    <div class="sidebar-last">
      <div class="side">
        <Verdict project={project} job={job} check={check} fields={isBroken ? [] : fields} />
        <details class="card" open={showsText.value || isBroken || (check.mistake?.file === project.main && check.mistake.reason.startsWith("unknown key"))}
          onToggle={({ currentTarget }) => (showsText.value = currentTarget.open)}>
          <summary>The same as text: {project.main}</summary>
          <Editor key={project.main} name={project.main} text={mainText(project)} mistake={check.isPending ? undefined : check.mistake} />
        </details>
      </div>
      <div class="stack">
        {isBroken ? <p class="card">The form comes back when the text is mended. Undo takes back your last change.</p> : children}
      </div>
    </div>
  );
}

function MainFile({ project }: { project: Project }): JSX.Element | null {
  const names = [...project.files.keys()].filter(isToml).sort();
  if (names.length < 2) return null;
  return (
    <div class="card">
      <Labelled label="This project has several experiments. Work on">
        {(id) => <Select id={id} value={project.main} options={plainOptions(names)} onChoose={(main) => edit({ main })} />}
      </Labelled>
    </div>
  );
}

function ExperimentForm(props: FormProps): JSX.Element {
  const fields = props.form.fields.filter((field) => !isForFitting(field));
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
  const mistake = check.isPending ? undefined : check.mistake;
  return (
    <FormScreen {...props} job={job}>
      {settings && job === "replicate" && <StudyForm project={project} settings={settings} />}
      <MainFile project={project} />
      {settings && form && job !== "replicate" && <ExperimentForm project={project} settings={settings} form={form} mistake={mistake} />}
    </FormScreen>
  );
}
