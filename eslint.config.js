import { createRequire } from "node:module";

import css from "@eslint/css";
import js from "@eslint/js";
import globals from "globals";

const PAGE = "service/easthaven/web";

// The page works on every browser since these, which were the newest at the end of 2022.
const OLDEST = { chrome: 108, firefox: 108, safari: 16.2 };
const message = "It is too new for the oldest browsers on which the page must work.";

// MDN's tables say which version of each browser brought each class, and each of its members.
const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");
const classes = Object.entries({ ...mdn.api, ...mdn.javascript.builtins });
const members = classes.flatMap(([object, table]) =>
  Object.entries(table)
    .filter(([, feature]) => feature.__compat)
    .map(([name, feature]) => ({ object, property: name.replace(/_static$/, ""), isOld: isOldEnough(feature) })),
);

function isOldEnough({ __compat: { support } }) {
  const isThereIn = (version) => (entry) =>
    !entry.flags && !entry.prefix && parseFloat(String(entry.version_added).replace("≤", "")) <= version;
  return Object.entries(OLDEST).every(([browser, version]) => [support[browser]].flat().some(isThereIn(version)));
}

// ESLint cannot tell a value's class. So `Class.member` is checked for every class, and `value.member`
// for the classes that the page has values of, unless an old class has a member of that name too.
const IN_USE = /^(Array|String|Set|Map|Promise|Node|Document|Window|Response|URL.*|Abort.*|(HTML.*)?Element)$/;
const oldNames = new Set(members.filter(({ isOld }) => isOld).map(({ property }) => property));
const newMembers = members.filter(({ isOld }) => !isOld);
const newNames = new Set(newMembers.filter(({ object }) => IN_USE.test(object)).map(({ property }) => property));
const tooNew = {
  "no-restricted-globals": ["error", ...classes.filter(([, table]) => !isOldEnough(table)).map(([name]) => ({ name, message }))],
  "no-restricted-properties": [
    "error",
    ...new Map(newMembers.map(({ object, property }) => [`${object}.${property}`, { object, property, message }])).values(),
    ...[...newNames].filter((name) => !oldNames.has(name)).map((property) => ({ property, message })),
  ],
  // Safari got these parts of ES2022 late.
  "no-restricted-syntax": ["error", { selector: "StaticBlock, Literal[regex.pattern=/\\(\\?<[=!]/]", message }],
};

export default [
  { ignores: ["**/*", "!**/", ".*/", "**/node_modules/", "!eslint.config.js", `!${PAGE}/*`] },
  {
    files: ["**/*.js"],
    rules: { ...js.configs.recommended.rules, "eqeqeq": "error", "no-var": "error", "prefer-const": "error" },
  },
  { files: [`${PAGE}/*.js`], languageOptions: { ecmaVersion: 2022, globals: globals.browser }, rules: tooNew },
  { files: [`${PAGE}/start.js`], languageOptions: { ecmaVersion: 5, sourceType: "script" }, rules: { "no-var": "off" } },
  {
    files: [`${PAGE}/*.css`],
    language: "css/css",
    plugins: { css },
    // The page looks much the same where these are missing, or are as they were in 2022.
    rules: {
      "css/use-baseline": ["error", { available: 2022, allowProperties: ["forced-color-adjust", "outline", "user-select"] }],
    },
  },
];
