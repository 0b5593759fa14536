import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { chosenFile, openNew } from "../navigation.js";
import { Dialog } from "../ui/dialog.js";
import { Labelled } from "../ui/inputs.js";
import { attempt } from "../ui/notice.js";
import { newNetwork } from "./tlearn_project.js";

const LAYERS = [
  { name: "inputs", label: "Inputs", least: 1 },
  { name: "hidden", label: "Hidden nodes", least: 0 },
  { name: "outputs", label: "Outputs", least: 1 },
] as const;

export function NewNetwork({ onClose }: { onClose: () => void }): JSX.Element {
  const [sizes, setSizes] = useState({ inputs: "2", hidden: "2", outputs: "1" });
  const [wantsContext, setWantsContext] = useState(false);
  const hidden = Number(sizes.hidden);
  const make = (event: Event): void => {
    event.preventDefault();
    const shape = {
      inputs: Number(sizes.inputs),
      hidden,
      outputs: Number(sizes.outputs),
      hasContext: wantsContext && hidden > 0,
    };
    chosenFile.value = "patterns.csv";
    attempt(() => openNew(newNetwork(shape), "files"));
  };
  return (
    <Dialog title="Make a network" onClose={onClose}>
      <form class="stack" onSubmit={make}>
        <div class="row">
          {LAYERS.map(({ name, label, least }) => (
            <Labelled key={name} label={label}>
              {(id) => (
                <input
                  id={id}
                  class="short"
                  type="number"
                  required
                  min={least}
                  max={500}
                  value={sizes[name]}
                  onInput={({ currentTarget }) =>
                    setSizes({ ...sizes, [name]: currentTarget.value })
                  }
                />
              )}
            </Labelled>
          ))}
        </div>
        <label class="tick">
          <input
            type="checkbox"
            disabled={hidden === 0}
            checked={wantsContext}
            onChange={() => setWantsContext(!wantsContext)}
          />
          <span>Give it a memory for sequences: context nodes, as in Elman's network</span>
        </label>
        <p class="help">
          Next you type its patterns: the columns i1, i2, … are the inputs, and t1, t2, … the
          targets. Then open “Live network”.
        </p>
        <div>
          <button class="primary" type="submit">
            Make it
          </button>
        </div>
      </form>
    </Dialog>
  );
}
