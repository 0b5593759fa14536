import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { AboutDialog } from "./about_dialog.js";
import { current } from "./project/editing.js";
import { isStoreFaulty } from "./project/storage.js";
import { ProjectBar, ProjectScreen } from "./project_screen.js";
import { StartScreen } from "./start/start_screen.js";
import { Notice } from "./ui/notice.js";

export function App(): JSX.Element {
  const project = current.value;
  const [showsAbout, setShowsAbout] = useState(false);
  return (
    <>
      <header>
        <div class="top">
          <a class="brand" href="#" title="All projects and questions">
            deltalab
          </a>
          {project && <ProjectBar key={project.id} project={project} />}
        </div>
        {isStoreFaulty.value && (
          <p class="warning" role="alert">
            This browser's storage is full or forbidden, so your latest work will be gone when you
            close the page. You can go on; use “Save project” to keep it.
          </p>
        )}
      </header>
      {project ? <ProjectScreen key={project.id} project={project} /> : <StartScreen />}
      <footer>
        <span>Nothing leaves this computer.</span>
        <button class="quiet" onClick={() => setShowsAbout(true)}>
          About deltalab {GALLERY.version}
        </button>
        {showsAbout && <AboutDialog onClose={() => setShowsAbout(false)} />}
      </footer>
      <Notice />
    </>
  );
}
