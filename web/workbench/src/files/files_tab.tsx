import type { JSX } from "preact";
import type { Mistake } from "../engine/mistake.js";
import { chosenFile, goTo } from "../navigation.js";
import { edit, writeFile } from "../project/editing.js";
import { baseName, namedBy, seenFrom, tidyPath, unusedName } from "../project/paths.js";
import { isToml, mainText, settingsOf, type Project } from "../project/project.js";
import { bytesOf } from "../project/text.js";
import { leavesOf } from "../project/toml.js";
import { withValue } from "../project/toml_edits.js";
import { download } from "../ui/download.js";
import { DraftInput, FileButton } from "../ui/inputs.js";
import { attempt, tell } from "../ui/notice.js";
import { Alert } from "../ui/remarks.js";
import { addIncoming } from "./adding.js";
import { sizeText } from "./file_kinds.js";
import { FileView } from "./file_view.js";
import { picked } from "./incoming.js";

/** The main file, with `name` called `free` wherever a key is just that file. */
function withRenamed(project: Project, name: string, free: string): string {
  const { main } = project;
  const keys = leavesOf(settingsOf(project)).filter(
    ([, value]) => typeof value === "string" && namedBy(main, value) === name,
  );
  return keys.reduce(
    (text, [path]) => withValue(text, path, seenFrom(main, free)),
    mainText(project),
  );
}

function rename(project: Project, name: string, typed: string): void {
  const { files, main } = project;
  const wanted = tidyPath(typed.trim());
  if (wanted === "" || (name === main && !isToml(wanted)))
    return tell("A file needs a name, and an experiment's ends in .toml.");
  const free = unusedName(
    wanted,
    [...files.keys()].filter((other) => other !== name),
  );
  const renamed = new Map(
    [...files].map(([other, bytes]) => [other === name ? free : other, bytes]),
  );
  const text = withRenamed(project, name, free);
  if (name !== main && text !== mainText(project)) renamed.set(main, bytesOf(text));
  edit({ files: renamed, main: main === name ? free : main });
  chosenFile.value = free;
}

function addTable({ files }: Project): void {
  chosenFile.value = unusedName("table.csv", [...files.keys()]);
  writeFile(chosenFile.value, "");
}

function FileActions({ project, name }: { project: Project; name: string }): JSX.Element {
  const remove = (): void =>
    edit({ files: new Map([...project.files].filter(([other]) => other !== name)) });
  const use = (): void => {
    edit({ main: name });
    goTo("setup");
  };
  return (
    <div class="row">
      <DraftInput
        class="title"
        aria-label="The file's name"
        text={name}
        onCommit={(typed) => rename(project, name, typed)}
      />
      {isToml(name) && name !== project.main && <button onClick={use}>Work on this one</button>}
      <button onClick={() => download(baseName(name), project.files.get(name) ?? "")}>
        Download
      </button>
      {name !== project.main && <button onClick={remove}>Remove</button>}
    </div>
  );
}

export function FilesTab({
  project,
  mistake,
}: {
  project: Project;
  mistake?: Mistake;
}): JSX.Element {
  const names = [...project.files.keys()].sort(new Intl.Collator("en", { numeric: true }).compare);
  const name = project.files.has(chosenFile.value)
    ? chosenFile.value
    : (names.find((each) => !isToml(each)) ?? project.main);
  const add = (files: File[]): void => attempt(() => addIncoming(picked(files)));
  return (
    <div class="sidebar-first">
      <section class="card" aria-labelledby="files-heading">
        <h2 id="files-heading">Files</h2>
        <ul class="choices">
          {names.map((each) => (
            <li key={each}>
              <button aria-current={each === name} onClick={() => (chosenFile.value = each)}>
                <span>{each}</span>
                <small>
                  {each === mistake?.file ? (
                    <b class="mistake">mistake</b>
                  ) : (
                    sizeText(project.files.get(each)?.length ?? 0)
                  )}
                </small>
              </button>
            </li>
          ))}
        </ul>
        <div class="row">
          <FileButton onPick={add}>Add files</FileButton>
          <FileButton onPick={add} picksFolder>
            Add a folder
          </FileButton>
          <button onClick={() => addTable(project)}>New table</button>
        </div>
        <p class="help">
          Or drop files and folders anywhere on this page. They stay on this computer.
        </p>
      </section>
      <section class="card" aria-label={name} key={name}>
        <FileActions project={project} name={name} />
        {mistake?.file === name && <Alert mistake={mistake} />}
        <FileView project={project} name={name} mistake={mistake} />
      </section>
    </div>
  );
}
