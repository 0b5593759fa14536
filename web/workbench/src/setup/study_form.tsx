// A study is run as it is written. All that it may need is norms or data, which are not ours to bundle.
import type { JSX } from "preact";
import { addIncomingForStudy } from "../files/adding.js";
import { picked } from "../files/incoming.js";
import { edit } from "../project/editing.js";
import { isToml, type Project } from "../project/project.js";
import { valueAt, type Table, type Value } from "../project/toml.js";
import { FileButton, Labelled, plainOptions, Select } from "../ui/inputs.js";
import { attempt } from "../ui/notice.js";

const textIn = (value: Value | undefined): string => (typeof value === "string" ? value : "");

function OwnFile({
  project,
  part,
  label,
}: {
  project: Project;
  part: "norms" | "data";
  label: string;
}): JSX.Element {
  const names = [...project.files.keys()].filter((name) => !isToml(name));
  const choose = (name: string): void => edit({ study: { ...project.study, [part]: name } });
  const add = (chosen: File[]): void => attempt(() => addIncomingForStudy(part, picked(chosen)));
  return (
    <Labelled label={label}>
      {(id) => (
        <div class="row">
          <Select
            id={id}
            value={project.study[part]}
            options={[["", "none"], ...plainOptions(names)]}
            onChoose={choose}
          />
          <FileButton onPick={add}>Add a file</FileButton>
        </div>
      )}
    </Labelled>
  );
}

export function StudyForm({
  project,
  settings,
}: {
  project: Project;
  settings: Table;
}): JSX.Element {
  const claims = settings.get("claims");
  const reconstruction = textIn(settings.get("reconstruction"));
  return (
    <section class="card prose" aria-label="The study">
      <h2>{textIn(settings.get("title"))}</h2>
      <p>{textIn(settings.get("about"))}</p>
      {reconstruction && <p>This is a reconstruction. {reconstruction}</p>}
      {settings.get("takes_norms") === true && (
        <OwnFile project={project} part="norms" label="Real feature norms, if you have them" />
      )}
      {settings.has("fits") && (
        <OwnFile project={project} part="data" label="The data that it is fitted to" />
      )}
      <h3>The claims that will be tested</h3>
      <ul>
        {[...(claims instanceof Map ? claims.values() : [])].map((claim, index) => (
          <li key={index}>
            {textIn(valueAt(claim, ["claim"]))}{" "}
            <span class="faint">{textIn(valueAt(claim, ["source"]))}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}
