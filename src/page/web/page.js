// Draws the page's charts and gives each its export buttons. A figure's data-state is unset until
// it is "drawing", then "drawn", "empty" or "failed".
"use strict";

const MOST_DRAWN_AT_ONCE = 24; // on a longer page, charts wait until they are scrolled near

function exportButton(view, title, format) {
  const button = document.createElement("button");
  button.textContent = `Save ${format.toUpperCase()}`;
  button.addEventListener("click", async () => {
    const link = document.createElement("a");
    link.href = await imageAddress(view, format);
    const name = title.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "chart";
    link.download = `${name}.${format}`;
    link.click();
  });
  return button;
}

async function embedChart(figure, holder) {
  const chart = parseChart(figure.querySelector("script").textContent);
  const { rows, notes } = markRows(chart);
  figure.querySelector("figcaption").append(...notes.map((note) => ` ${note}`));
  if (rows.length === 0) {
    holder.textContent = "There are no values to draw.";
    return "empty";
  }
  const target = holder.appendChild(document.createElement("div"));
  const { view } = await vegaEmbed(target, vegaLiteSpec(chart, rows), embedOptions(rows));
  holder.setAttribute("role", "img");
  holder.setAttribute("aria-label", chart.title);
  figure.append(...["svg", "png"].map((format) => exportButton(view, chart.title, format)));
  return "drawn";
}

async function draw(figure) {
  if (figure.dataset.state) return;
  figure.dataset.state = "drawing";
  const holder = figure.querySelector(".scroll");
  try {
    figure.dataset.state = await embedChart(figure, holder);
  } catch (error) {
    console.error(error);
    holder.textContent = `This chart could not be drawn: ${error.message}`;
    figure.dataset.state = "failed";
  }
}

async function drawInTurn(figures) {
  for (const figure of figures) {
    await draw(figure);
    await new Promise((resume) => setTimeout(resume));
  }
}

const figures = [...document.querySelectorAll("figure.chart")];
const watcher = new IntersectionObserver(
  (entries) => drawInTurn(entries.filter((entry) => entry.isIntersecting).map((entry) => entry.target)),
  { rootMargin: "800px" },
);
if (figures.length <= MOST_DRAWN_AT_ONCE) drawInTurn(figures);
else figures.forEach((figure) => watcher.observe(figure));
addEventListener("beforeprint", () => figures.forEach(draw));
