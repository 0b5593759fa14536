import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { openIncoming, waitingFiles } from "../files/adding.js";
import { picked } from "../files/incoming.js";
import { addressOf, openNew } from "../navigation.js";
import { projectFromLink } from "../project/link.js";
import type { ProjectHeading } from "../project/project.js";
import { deleteProject, shelf } from "../project/shelf.js";
import { jobs } from "../results/jobs.js";
import { DraftInput, FileButton } from "../ui/inputs.js";
import { attempt, tell } from "../ui/notice.js";
import { counted, moment } from "../ui/wording.js";
import { Gallery } from "./gallery.js";

const RECENT = 5;

async function remove({ id, name }: ProjectHeading): Promise<void> {
  for (const job of jobs.value) if (job.project.id === id) job.dismiss();
  tell(`“${name}” was deleted.`, await deleteProject(id));
}

function Shelf(): JSX.Element | null {
  const [showsAll, setShowsAll] = useState(false);
  const all = shelf.value;
  if (all.length === 0) return null;
  return (
    <section class="card" aria-labelledby="shelf-heading">
      <h2 id="shelf-heading">Your projects</h2>
      <ul class="shelf">
        {(showsAll ? all : all.slice(0, RECENT)).map((project) => (
          <li key={project.id}>
            <a href={addressOf(project.id)}>{project.name}</a>
            <span class="faint">{moment(project.changed)}</span>
            <button
              class="quiet"
              aria-label={`Delete ${project.name}`}
              onClick={() => attempt(() => remove(project))}
            >
              Delete
            </button>
          </li>
        ))}
      </ul>
      {!showsAll && all.length > RECENT && (
        <button class="quiet" onClick={() => setShowsAll(true)}>
          Show all {all.length}
        </button>
      )}
    </section>
  );
}

function Opener(): JSX.Element {
  const open = (files: File[]): void => attempt(() => openIncoming(picked(files)));
  const waiting = [...waitingFiles.value.keys()];
  return (
    <section class="card drop-zone" aria-label="Open your own files">
      <p>Drop a saved project, an experiment's folder or old tlearn files anywhere on this page.</p>
      <div class="row">
        <FileButton onPick={open}>Open files</FileButton>
        <FileButton onPick={open} picksFolder>
          Open a folder
        </FileButton>
        <DraftInput
          aria-label="Paste a link that you were sent"
          placeholder="Or paste a link"
          text=""
          onCommit={(link) => attempt(async () => openNew(await projectFromLink(link)))}
        />
      </div>
      <div role="status">
        {waiting.length > 0 && (
          <p class="warning">
            {waiting.length === 1
              ? `${waiting.join()} is`
              : `These ${counted(waiting.length, "file")} are`}{" "}
            not an experiment yet. Choose a question below, and the new project will have{" "}
            {waiting.length === 1 ? "it" : "them"} among its files.
          </p>
        )}
      </div>
    </section>
  );
}

export function StartScreen(): JSX.Element {
  return (
    <main class="stack start">
      <div class="welcome">
        <div>
          <h1>Run experiments on simulated participants</h1>
          <p>
            Speakers who name pictures, infants who habituate, and networks that you can watch as
            they learn.
          </p>
          <p>
            <b>Nothing leaves this computer.</b> Your words and data are read and kept in this
            browser, and the page works offline.
          </p>
        </div>
        <Opener />
      </div>
      <Shelf />
      <Gallery />
    </main>
  );
}
