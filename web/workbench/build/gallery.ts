// A card for every starter, template and study.
import { readFile } from "node:fs/promises";
import type { Request } from "../../src/types.js";
import { Conversation } from "../src/engine/conversation.js";
import type { Files, Template } from "../src/engine/questions.js";
import { OWN_WORK, type Gallery, type GalleryEntry } from "../src/start/gallery_entry.js";
import { pictureOf, type ReportCharts } from "./pictures.js";

interface Tools {
  module: WebAssembly.Module;
  charts: ReportCharts;
  usedTitles: string[];
}

/** Enough for a picture of this size. */
const FEW = { participants: 24 };

/** With the request whose result is its picture, if it needs nothing of the user's. */
const STARTERS: Record<string, Request | null> = {
  words: { job: "run", experiment: "words.toml" },
  design: { job: "design", experiment: "design.toml" },
  fit: null,
};

async function picture(
  { module, charts, usedTitles }: Tools,
  request: Request,
  files: Files,
): Promise<string> {
  return pictureOf(
    (await Conversation.about(module, files)).run(request).answer.page,
    charts,
    usedTitles,
  );
}

async function starterEntry(
  tools: Tools,
  name: string,
  request: Request | null,
): Promise<GalleryEntry> {
  const bytes = await readFile(`web/workbench/starters/${name}.toml`);
  const text = bytes.toString();
  const [description = "", question = ""] = text.split("\n").map((line) => line.slice("# ".length));
  const drawn = request ? await picture(tools, request, new Map([[`${name}.toml`, bytes]])) : "";
  return { name, question, description, group: OWN_WORK, isStudy: false, picture: drawn, text };
}

async function templateEntry(
  tools: Tools,
  talk: Conversation,
  template: Template,
): Promise<GalleryEntry> {
  const { name, isStudy } = template;
  if (isStudy) {
    const drawn = await picture(tools, { job: "replicate", studies: [name], set: FEW }, new Map());
    return { ...template, group: "Published claims, put to the test", picture: drawn };
  }
  const { files } = talk.ask({ ask: "template", name });
  const experiment = "experiment.toml";
  const { family, familyTitle } = (await Conversation.about(tools.module, files)).ask({
    ask: "form",
    experiment,
  }).answer;
  const group = family === "tlearn" ? "Networks that learn: tlearn, and a course" : familyTitle;
  return {
    ...template,
    group,
    picture: await picture(tools, { job: "run", experiment, set: FEW }, files),
  };
}

export async function makeGallery(tools: Tools): Promise<Gallery> {
  const talk = await Conversation.about(tools.module, new Map());
  const { version, templates } = talk.ask({ ask: "catalogue" }).answer;
  const entries: GalleryEntry[] = [];
  for (const [name, request] of Object.entries(STARTERS))
    entries.push(await starterEntry(tools, name, request));
  // The course's exercises are numbered, and come in their order.
  const lesson = ({ description }: Template): number =>
    Number(/^Course (\d+)/.exec(description)?.[1] ?? Infinity);
  const all: GalleryEntry[] = [];
  for (const template of templates) all.push(await templateEntry(tools, talk, template));
  for (const group of new Set(all.map((entry) => entry.group)))
    entries.push(
      ...all.filter((entry) => entry.group === group).sort((a, b) => lesson(a) - lesson(b) || 0),
    );
  return { version, entries };
}
