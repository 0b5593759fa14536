import type { JSX } from "preact";
import { unpack } from "./packed.js";
import { Dialog } from "./ui/dialog.js";
import { useAnswer } from "./ui/use_answer.js";

export function AboutDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const licences = useAnswer(async () => new TextDecoder().decode(await unpack("licences")), []);
  return (
    <Dialog title={`deltalab ${GALLERY.version}`} onClose={onClose}>
      <div class="prose">
        <p>
          This page holds all of deltalab. It sends nothing anywhere, and it tells the browser to
          forbid that.
        </p>
        <p>
          Your projects, with any data in them, are kept in this browser until you delete them or
          clear its data. On a shared computer, delete them when you have finished. To keep a
          project safe, use “Save project”.
        </p>
        <p>
          Simulated participants are far more alike than people. Their intervals show how precise
          the simulation is, and not what a study with people would find.
        </p>
      </div>
      <details>
        <summary>Licences</summary>
        <pre class="licences">{licences.value}</pre>
      </details>
    </Dialog>
  );
}
