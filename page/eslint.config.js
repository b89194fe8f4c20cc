import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { "no-restricted-properties": ["error", ...markup.map((property) => ({ property, message: "Text stays text." }))] },
  },
  { files: ["**/tests/**", "**/bench.js"], languageOptions: { globals: globals.node } },
];
