import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

// A page's scripts are joined in one HTML file, where they share their top-level `names`.
const page = (folder, files, names) => ({
  files: files.map((file) => `src/${folder}/web/${file}`),
  languageOptions: {
    sourceType: "script",
    globals: { ...globals.browser, ...Object.fromEntries(names.map((name) => [name, "readonly"])) },
  },
  rules: {
    "no-redeclare": ["error", { builtinGlobals: false }],
    "no-unused-vars": ["error", { varsIgnorePattern: `^(${names.join("|")})$` }],
  },
});

export default [
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" } },
  ...typescript.configs.recommendedTypeChecked.map((part) => ({ ...part, files: ["web/**/*.{ts,tsx}"] })),
  { files: ["web/**/*.{ts,tsx}"], languageOptions: { parserOptions: { projectService: true } } },
  { files: ["tests/**/*.mjs"], languageOptions: { globals: globals.node } },
  { files: ["tests/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  page(
    "page",
    ["rows.js", "lettering.js", "axes.js", "labels.js", "layers.js", "spec.js", "page.js"],
    [
      ...["vegaEmbed", "isCategorical", "markRows", "measureOf", "parseChart", "segmentRows"],
      ...["BOLD", "textWidth", "widest", "wrapped", "axisOf", "codes", "levelName", "valueColour"],
      ...["shortened", "placeLabels", "layersOf", "drawingOf", "imageAddress"],
    ],
  ),
  page(
    "families/naming/design",
    ["naming_task_settings.js", "naming_task.js"],
    ["initJsPsych", "jsPsychHtmlKeyboardResponse", "jsPsychPreload", "settings"],
  ),
];
