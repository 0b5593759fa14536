// Runs one list of a design in jsPsych. jspsych_page.cpp writes the lists into the element #design.
// Whatever comes from the design or the address enters the page through textContent.
"use strict";

// Each file is taken from the folder jspsych/ beside the page if it is there, or else from the web.
const LIBRARY_HOST = "https://unpkg.com/";
const LIBRARY = {
  "jspsych.css": "jspsych@8.3.0/css/jspsych.css",
  "jspsych.js": "jspsych@8.3.0/dist/index.browser.min.js",
  "plugin-preload.js": "@jspsych/plugin-preload@2.1.0/dist/index.browser.min.js",
  "plugin-html-keyboard-response.js":
    "@jspsych/plugin-html-keyboard-response@2.2.0/dist/index.browser.min.js",
};

const design = JSON.parse(document.getElementById("design").textContent);

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const paragraph = (text, className = "") => element("p", { textContent: text, className });
const htmlOf = (...elements) => elements.map((each) => each.outerHTML).join("");

// A table comes as columns, in which text is an index into `levels` and an empty cell is null.
function rowOf(table, index) {
  const cell = ({ levels, values }) => (levels ? levels[values[index]] : values[index]) ?? "";
  return Object.fromEntries(table.map((column) => [column.name, cell(column)]));
}

const pictures = design.familiarisation[0].values.map((_, row) =>
  rowOf(design.familiarisation, row),
);
const listNumbers = design.trials.find((column) => column.name === "list").values;
const listCount = listNumbers.at(-1);

const trialsOf = (list) =>
  listNumbers.flatMap((number, row) => (number === list ? [rowOf(design.trials, row)] : []));

// A file's name may have # or % in it, which mean something else in an address.
const addressOf = (picture) =>
  /^https?:\/\//i.test(picture) ? picture : picture.split("/").map(encodeURIComponent).join("/");

const pictureOf = (row) =>
  element("img", { className: "picture", alt: "", src: addressOf(row.picture) });

// Resolves to whether the script or style sheet could be loaded.
function load(address) {
  const tag = address.endsWith(".css")
    ? element("link", { rel: "stylesheet", href: address })
    : element("script", { src: address });
  return new Promise((resolve) => {
    tag.onload = () => resolve(true);
    tag.onerror = () => resolve(false);
    document.head.append(tag);
  });
}

async function loadLibrary() {
  for (const [name, path] of Object.entries(LIBRARY)) {
    if ((await load(`jspsych/${name}`)) || (await load(LIBRARY_HOST + path))) continue;
    const sources = Object.entries(LIBRARY).map(([file, at]) => `${file} from ${LIBRARY_HOST}${at}`);
    throw new Error(
      "jsPsych could not be loaded. Connect to the internet, or save these files in a folder " +
        `called jspsych beside this page:\n\n${sources.join("\n")}`,
    );
  }
}

// The list that `text` names, or null.
function listNamed(text) {
  if (text === "random") return 1 + Math.floor(Math.random() * listCount);
  const number = /^\d+$/.test(text) ? Number(text) : 0;
  return number >= 1 && number <= listCount ? number : null;
}

// From the address if it settles both, or else from the form.
async function participantAndList() {
  const query = new URLSearchParams(location.search);
  const participant = (query.get("participant") ?? "").trim();
  const list = listNamed(query.get("list") ?? participant);
  if (participant && list) return { participant, list };

  const form = document.getElementById("start");
  const fields = form.elements;
  fields.participant.value = participant;
  fields.list.max = listCount;
  fields.list.value = list ?? "";
  document.getElementById("lists").textContent = listCount;
  form.hidden = false;
  fields.participant.focus();
  await new Promise((resolve) => {
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      resolve();
    });
  });
  form.remove();
  return { participant: fields.participant.value.trim(), list: fields.list.valueAsNumber };
}

const screenOf = (stimulus, options) => ({
  type: jsPsychHtmlKeyboardResponse,
  stimulus,
  record_data: false,
  ...options,
});

const message = (text) =>
  screenOf(htmlOf(paragraph(text), paragraph(settings.texts.goOn)), { choices: [" "] });

// Adds the pictures that cannot be loaded to `missing`, and then ends the experiment.
function preloading(jsPsych, missing) {
  const names = new Map(pictures.map((row) => [addressOf(row.picture), row.picture]));
  return {
    type: jsPsychPreload,
    images: [...names.keys()],
    continue_after_error: true,
    record_data: false,
    on_error: (address) => missing.push(names.get(address)),
    on_finish: () => missing.length > 0 && jsPsych.abortExperiment(),
  };
}

function familiarisation(jsPsych) {
  const shown = ({ spoken_name, ...row }) =>
    screenOf(
      htmlOf(pictureOf(row), paragraph(spoken_name, "large"), paragraph(settings.texts.goOn)),
      { choices: [" "], record_data: true, data: row },
    );
  const pass = () => jsPsych.randomization.shuffle(pictures).map(shown);
  const passes = Array.from({ length: design.familiarisationPasses }, pass);
  return passes.length > 0 ? [message(settings.texts.familiarisation), ...passes.flat()] : [];
}

const keyResponse = (_, row) => ({
  stimulus: htmlOf(pictureOf(row)),
  trial_duration: settings.deadline,
});

// The deadline is for the first letter, so that a slow typist can finish the word.
function typedResponse(jsPsych, row) {
  const plain = (text) => text.normalize().trim().toLowerCase();
  const name = pictures.find(({ word }) => word === row.word).spoken_name;
  const listen = () => {
    const shownAt = performance.now();
    const field = document.getElementById("answer");
    let rt = null;
    const finish = () => {
      const correct = plain(field.value) === plain(name) ? 1 : 0;
      jsPsych.finishTrial({ rt, response: field.value, correct });
    };
    field.addEventListener("input", () => (rt ??= Math.round(performance.now() - shownAt)));
    field.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.isComposing && rt !== null) finish();
    });
    field.focus();
    jsPsych.pluginAPI.setTimeout(() => rt === null && finish(), settings.deadline);
  };
  const field = element("input", { id: "answer", autocomplete: "off", spellcheck: false });
  return { stimulus: htmlOf(pictureOf(row), field), choices: "NO_KEYS", on_load: listen };
}

const RESPONSES = { key: keyResponse, typed: typedResponse };

function naming(jsPsych, trials) {
  const fixation = screenOf(htmlOf(paragraph("+", "large")), {
    choices: "NO_KEYS",
    trial_duration: settings.fixationTime,
  });
  const screens = trials.flatMap((row, index) => [
    ...(index > 0 && row.block !== trials[index - 1].block ? [message(settings.texts.pause)] : []),
    fixation,
    {
      type: jsPsychHtmlKeyboardResponse,
      ...RESPONSES[settings.response](jsPsych, row),
      post_trial_gap: settings.blankTime,
      data: { phase: "naming", ...row },
    },
  ]);
  return [message(settings.texts[settings.response]), ...screens];
}

// Text that a spreadsheet would run gets an apostrophe, which `deltalab fit` takes off again.
function savedRows(jsPsych) {
  const rows = jsPsych.data.get().ignore(["stimulus", "rt_key_duration", "plugin_version"]);
  for (const row of rows.values())
    for (const [name, cell] of Object.entries(row))
      if (typeof cell === "string" && /^'*[=+\-@\t\r]/.test(cell)) row[name] = `'${cell}`;
  return rows;
}

// Resolves to whether the server took the file.
async function upload(rows, name) {
  const body = new FormData();
  body.append("file", new Blob([rows.csv()], { type: "text/csv" }), name);
  const signal = AbortSignal.timeout(30_000);
  const reply = await fetch(settings.uploadTo, { method: "POST", body, signal }).catch(() => null);
  return reply?.ok ?? false;
}

// The time in the name keeps a second session from replacing the first.
async function save(jsPsych, participant) {
  const rows = savedRows(jsPsych);
  const time = new Date().toISOString().slice(0, 19).replaceAll(":", "-");
  const name = `naming_${participant.replace(/[^\p{L}\p{N}_-]/gu, "_").slice(0, 60)}_${time}.csv`;
  const display = jsPsych.getDisplayElement();
  if (settings.uploadTo && (await upload(rows, name))) {
    display.replaceChildren(paragraph(settings.texts.uploaded));
    return;
  }
  const download = () => rows.localSave("csv", name);
  const again = element("button", { textContent: settings.texts.saveAgain, onclick: download });
  display.replaceChildren(paragraph(settings.texts.downloaded), paragraph(name), again);
  download();
}

// Until `signal`, Escape offers to end the experiment, and leaving the page needs a confirmation.
function guardSession(jsPsych, signal) {
  const onKey = (event) => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    if (confirm(settings.texts.stop)) jsPsych.abortExperiment();
  };
  addEventListener("keydown", onKey, { capture: true, signal });
  addEventListener("beforeunload", (event) => event.preventDefault(), { signal });
}

async function runSession() {
  if (!Object.hasOwn(RESPONSES, settings.response))
    throw new Error(`The setting response must be "key" or "typed", not "${settings.response}".`);
  await loadLibrary();
  const { participant, list } = await participantAndList();
  const jsPsych = initJsPsych();
  jsPsych.data.addProperties({ participant, list });
  const missing = [];
  const session = new AbortController();
  guardSession(jsPsych, session.signal);
  try {
    const trials = naming(jsPsych, trialsOf(list));
    await jsPsych.run([preloading(jsPsych, missing), ...familiarisation(jsPsych), ...trials]);
    if (missing.length > 0)
      throw new Error(
        "These pictures could not be loaded. Put them where their names say, starting from this " +
          `page's folder, and reload the page:\n\n${missing.sort().join("\n")}`,
      );
    await save(jsPsych, participant);
  } finally {
    session.abort();
  }
}

runSession().catch((error) => {
  const fault = element("div", { id: "fault", role: "alert" });
  fault.append(element("h1", { textContent: "The experiment cannot run" }), paragraph(error.message));
  document.body.replaceChildren(fault);
});
