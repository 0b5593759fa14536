import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { linkTo } from "./project/link.js";
import type { Project } from "./project/project.js";
import { Dialog } from "./ui/dialog.js";
import { Labelled } from "./ui/inputs.js";
import { Alert } from "./ui/remarks.js";
import { useAnswer } from "./ui/use_answer.js";

// A file's address works on no other computer, and has the user's name in it.
const isHosted = location.protocol !== "file:";

export function ShareDialog({
  project,
  onClose,
}: {
  project: Project;
  onClose: () => void;
}): JSX.Element {
  const { value, mistake } = useAnswer(() => linkTo(project), [project]);
  const [address, setAddress] = useState(isHosted ? location.origin + location.pathname : "");
  const [isVouchedFor, setVouchedFor] = useState(false);
  const [copied, setCopied] = useState("");
  const link = (address.trim() || "deltalab.html") + (value?.ending ?? "");
  const copy = async (): Promise<void> => navigator.clipboard.writeText(link);
  return (
    <Dialog title="Share as a link" onClose={onClose}>
      {mistake && (
        <>
          <Alert mistake={mistake} />
          <p>You can still send it as a file, with “Save project”.</p>
        </>
      )}
      {value && (
        <p>
          The link itself holds the experiment's settings, without its results or the data for a
          fit.
        </p>
      )}
      {value && value.toCheck.length > 0 && (
        <>
          <p>It must also hold these files, which anyone with the link can read:</p>
          <ul class="notes">
            {value.toCheck.map((file) => (
              <li key={file}>{file}</li>
            ))}
          </ul>
          <label class="tick">
            <input
              type="checkbox"
              checked={isVouchedFor}
              onChange={() => setVouchedFor(!isVouchedFor)}
            />
            <span>They hold nothing about people</span>
          </label>
        </>
      )}
      {value && (isVouchedFor || value.toCheck.length === 0) && (
        <div class="stack">
          <Labelled label="The web address at which your class finds deltalab, if there is one">
            {(id) => (
              <input
                id={id}
                type="text"
                value={address}
                onInput={({ currentTarget }) => setAddress(currentTarget.value)}
              />
            )}
          </Labelled>
          {address.trim() === "" && (
            <p class="help">
              Without an address, they open their own copy of deltalab and paste the link on its
              first screen.
            </p>
          )}
          <Labelled label="The link">
            {(id) => (
              <textarea
                id={id}
                readOnly
                rows={4}
                value={link}
                onFocus={({ currentTarget }) => currentTarget.select()}
              />
            )}
          </Labelled>
          <div class="row">
            <button
              class="primary"
              onClick={() =>
                void copy().then(
                  () => setCopied("Copied."),
                  () => setCopied("The browser refused. Select the link, and copy it yourself."),
                )
              }
            >
              Copy the link
            </button>
            <span role="status">{copied}</span>
          </div>
        </div>
      )}
    </Dialog>
  );
}
