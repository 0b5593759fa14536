// The room that text takes. It is estimated, and not measured, so that a chart is laid out alike in
// every browser and in Python. The widths suit DejaVu Sans, the widest font that is likely.
"use strict";

const LETTER_WIDTHS = [
  [/[ijlI.,:;'| ]/, 0.33],
  [/[frt()-]/, 0.42],
  [/[mMW%@]/, 0.98],
  [/[w=+<>\p{Lu}]/u, 0.8],
  [/[\u{2e80}-\u{10ffff}]/u, 1.1],
  [/[^]/, 0.64],
];
const BOLD = 1.14; // times as wide

function textWidth(text, size = 11) {
  const widthOf = (letter) => LETTER_WIDTHS.find(([letters]) => letters.test(letter))[1];
  return size * [...text].reduce((sum, letter) => sum + widthOf(letter), 0);
}

const widest = (texts, size) => texts.reduce((most, text) => Math.max(most, textWidth(text, size)), 0);

// The text within `width` pixels. It is cut in the middle, since names often differ at the end.
function shortened(text, width, size) {
  if (textWidth(text, size) <= width) return text;
  const letters = [...text];
  const cut = (kept) => [...letters.slice(0, kept), "…", ...letters.slice(-kept)].join("");
  let kept = 1;
  while (textWidth(cut(kept + 1), size) <= width) ++kept;
  return cut(kept);
}

// The text as lines of at most `width` pixels. A longer word keeps a line of its own.
function wrapped(text, width, size) {
  const lines = [];
  for (const word of text.split(" ")) {
    if (lines.length > 0 && textWidth(`${lines.at(-1)} ${word}`, size) <= width)
      lines.push(`${lines.pop()} ${word}`);
    else lines.push(word);
  }
  return lines;
}
