import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { waitingFiles } from "../files/adding.js";
import { openNew } from "../navigation.js";
import { unusedName } from "../project/paths.js";
import { likelyMain, newProject } from "../project/project.js";
import { templateFiles, usualJob } from "../project/requests.js";
import { bytesOf } from "../project/text.js";
import { attempt } from "../ui/notice.js";
import { OWN_WORK, type GalleryEntry } from "./gallery_entry.js";
import { NewNetwork } from "./new_network.js";

const { entries } = GALLERY;

async function begin({ name, description, text, isStudy }: GalleryEntry): Promise<void> {
  const own =
    text === undefined ? await templateFiles(name) : new Map([[`${name}.toml`, bytesOf(text)]]);
  const files = new Map(own);
  for (const [file, bytes] of waitingFiles.value)
    files.set(own.has(file) ? unusedName(file, [...files.keys()]) : file, bytes);
  waitingFiles.value = new Map();
  const title = /^(Course \d+: )?.+?(?=[:;] |$)/.exec(description)?.[0] ?? name;
  const project = newProject(title, files, likelyMain(own.keys()) ?? "", isStudy ? name : "");
  await openNew(project, usualJob(project) === "fit" ? "fit" : "setup");
}

function Card(props: {
  question: string;
  description: string;
  onChoose: () => void;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <li>
      <button class="question" onClick={props.onChoose}>
        <span class="paper">{props.children}</span>
        <b>{props.question}</b>
        <small>{props.description}</small>
      </button>
    </li>
  );
}

/** For what has no result to show until the user has given it something. */
function Sketch({ lines, dots }: { lines: string; dots: [number, number][] }): JSX.Element {
  return (
    <svg viewBox="0 0 240 110" aria-hidden="true">
      <path d={lines} fill="none" stroke="#dd8822" stroke-width="2" />
      {dots.map(([x, y]) => (
        <circle key={`${x} ${y}`} cx={x} cy={y} r="6" fill="#004488" />
      ))}
    </svg>
  );
}

function EntryCard({ entry }: { entry: GalleryEntry }): JSX.Element {
  return (
    <Card
      question={entry.question || entry.name}
      description={entry.description}
      onChoose={() => attempt(() => begin(entry))}
    >
      {entry.picture ? (
        <img alt="" src={`data:image/svg+xml,${encodeURIComponent(entry.picture)}`} />
      ) : (
        <Sketch
          lines="M25 90L215 22"
          dots={[
            [35, 93],
            [75, 64],
            [120, 62],
            [165, 33],
            [205, 31],
          ]}
        />
      )}
    </Card>
  );
}

const NETWORK = {
  question: "What can a network of my own learn?",
  description: "Choose its layers, type its patterns, and watch it learn",
};

export function Gallery(): JSX.Element {
  const [search, setSearch] = useState("");
  const [isMaking, setMaking] = useState(false);
  const fits = (...texts: string[]): boolean =>
    search
      .toLowerCase()
      .split(/\s+/)
      .every((word) => texts.join(" ").toLowerCase().includes(word));
  const found = entries.filter(({ name, question, description, group }) =>
    fits(name, question, description, group),
  );
  const showsNetwork = fits(NETWORK.question, NETWORK.description, "tlearn make");
  const groups = new Set([...(showsNetwork ? [OWN_WORK] : []), ...found.map(({ group }) => group)]);
  return (
    <>
      <div class="row spread">
        <h2>Start from a question</h2>
        <input
          type="search"
          aria-label="Search the questions"
          placeholder="Search"
          value={search}
          onInput={({ currentTarget }) => setSearch(currentTarget.value)}
        />
      </div>
      {groups.size === 0 && <p role="status">No question has those words.</p>}
      {[...groups].map((group) => (
        <section key={group} aria-label={group}>
          <h3>{group}</h3>
          <ul class="gallery">
            {found
              .filter((entry) => entry.group === group)
              .map((entry) => (
                <EntryCard key={entry.name} entry={entry} />
              ))}
            {group === OWN_WORK && showsNetwork && (
              <Card {...NETWORK} onChoose={() => setMaking(true)}>
                <Sketch
                  lines="M90 92L70 55L120 18L170 55L150 92L70 55M90 92L170 55M90 92L120 55L150 92M120 55L120 18"
                  dots={[
                    [90, 92],
                    [150, 92],
                    [70, 55],
                    [120, 55],
                    [170, 55],
                    [120, 18],
                  ]}
                />
              </Card>
            )}
          </ul>
        </section>
      ))}
      {isMaking && <NewNetwork onClose={() => setMaking(false)} />}
    </>
  );
}
