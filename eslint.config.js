import js from "@eslint/js";
import globals from "globals";

// Only these files of the page are checked. Add a file here when you write or rewrite it.
const CHECKED = [
  "adviser", "api", "carry-over", "changes", "chart", "clock", "game", "help", "main", "messages",
  "new-game", "odds", "opening", "origins", "par", "playback", "player", "record", "record-view",
  "results", "saved-games", "sounds", "state", "storage", "turns",
];

const files = ["eslint.config.js", ...CHECKED.map((name) => `service/easthaven/web/${name}.js`)];

export default [
  { ignores: ["**/*", "!**/", ".*/", "**/node_modules/", ...files.map((file) => `!${file}`)] },
  {
    files,
    languageOptions: { globals: globals.browser },
    rules: { ...js.configs.recommended.rules, "eqeqeq": "error", "no-var": "error", "prefer-const": "error" },
  },
];
