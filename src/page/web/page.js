// Draws the page's charts, gives each its export buttons, and fits tables to paper. A figure's
// data-state is unset until it is "drawing", then "drawn", "empty" or "failed".
"use strict";

const PAPER_WIDTH = 680; // pixels: A4 or US Letter, less the margins in page.css

const figures = [...document.querySelectorAll("figure.chart")];
const views = new Map(); // by figure: a promise of its Vega view, or of nothing

async function embedChart(figure, holder) {
  const chart = parseChart(figure.querySelector("script").textContent);
  const room = document.querySelector("main").clientWidth || Infinity; // a hidden frame has none yet
  const { spec, options, notes } = drawingOf(chart, room);
  figure.querySelector("figcaption").append(...notes.map((note) => ` ${note}`));
  if (!spec) {
    holder.textContent = "There are no values to draw.";
    return undefined;
  }
  holder.setAttribute("role", "img");
  holder.setAttribute("aria-label", chart.title);
  return (await vegaEmbed(holder.appendChild(document.createElement("div")), spec, options)).view;
}

async function draw(figure) {
  figure.dataset.state = "drawing";
  const holder = figure.querySelector(".picture");
  try {
    const view = await embedChart(figure, holder);
    figure.dataset.state = view ? "drawn" : "empty";
    return view;
  } catch (error) {
    console.error(error);
    holder.textContent = `This chart could not be drawn: ${error.message}`;
    figure.dataset.state = "failed";
    return undefined;
  }
}

function viewOf(figure) {
  if (!views.has(figure)) views.set(figure, draw(figure));
  return views.get(figure);
}

// All are drawn, so that all can be printed; those nearest to the window go first.
async function drawAll() {
  const distance = (figure) => Math.abs(figure.getBoundingClientRect().top);
  for (let left = figures; left.length > 0; left = left.filter((figure) => !views.has(figure))) {
    await viewOf(left.reduce((a, b) => (distance(b) < distance(a) ? b : a)));
    await new Promise((resume) => setTimeout(resume));
  }
}

// It is there before the chart is drawn, so that the Tab key passes none by.
function exportButton(figure, format) {
  const title = figure.querySelector("h3")?.textContent ?? "";
  const button = document.createElement("button");
  button.textContent = `Save ${format.toUpperCase()}`;
  button.ariaLabel = `${button.textContent}: ${title}`;
  button.addEventListener("click", async () => {
    const view = await viewOf(figure);
    if (!view) return;
    const link = document.createElement("a");
    link.href = await imageAddress(view, format);
    const name = title.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "chart";
    link.download = `${name}.${format}`;
    link.click();
  });
  return button;
}

// Paper cannot scroll, so a table that is too wide even when wrapped is printed smaller.
function fitTablesToPaper() {
  const tables = [...document.querySelectorAll("table")];
  for (const table of tables) table.style.width = "min-content";
  const widths = tables.map((table) => table.offsetWidth);
  for (const [index, table] of tables.entries())
    table.style = `--paper-zoom: ${Math.min(0.85, (0.97 * PAPER_WIDTH) / widths[index])}`;
}

// In a notebook the page has no address, and a link within it would load the notebook instead.
function followLinkWithin(event) {
  const target = event.target.closest("a[href^='#']")?.getAttribute("href").slice(1);
  if (!target) return;
  event.preventDefault();
  document.getElementById(target)?.scrollIntoView();
}

for (const figure of figures) figure.append(exportButton(figure, "svg"), exportButton(figure, "png"));
fitTablesToPaper();
addEventListener("beforeprint", fitTablesToPaper);
if (location.protocol === "about:") addEventListener("click", followLinkWithin);
drawAll();
