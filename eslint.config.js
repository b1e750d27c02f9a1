import js from "@eslint/js";
import globals from "globals";
import tseslint from "typescript-eslint";
import noImportCycle from "./tools/no-import-cycle.js";

/** The folders of module/, lowest first. Each may import only those before it. */
const LAYERS = [
  "rules",
  "text",
  "notes",
  "chronicle",
  "foundry",
  "data",
  "dice",
  "documents",
  "world",
  "keeper",
  "commands",
  "api",
  "ui",
  "views",
  "apps",
  "chat",
  "lifecycle",
];

/** These run in Node, so they import only each other, and use none of Foundry's globals. */
const PURE = ["rules", "text", "notes", "chronicle", "keeper"];

/** Code for a screen is given only the `Seen` view, and none of the ways to the whole game. */
const SCREENS = ["ui", "views", "apps", "chat"];

const WHOLE_GAME = [
  { regex: "/world/(snapshot|cards|secrets)\\.ts$" },
  { regex: "/world/actors\\.ts$", importNames: ["recordOf"] },
  { regex: "/rules/model/snapshot\\.ts$", importNames: ["Snapshot"] },
  { regex: "/rules/(seen/|stage/plain-actor)" },
].map((pattern) => ({ ...pattern, message: "A screen reads only a Seen view: see docs/architecture.md." }));

/** The rooms of module/rules/, lowest first. The files beside them, such as decide.ts, may import them all. */
const ROOMS = ["basics", "model", "stage", "save", "consequence", "character", "scene", "prompts", "seen"];

const ONE_WAY = "Imports point one way: see docs/architecture.md.";

const refusing = (files, patterns) => ({
  files: [files],
  rules: { "no-restricted-imports": ["error", { patterns }] },
});

/** The folders that this one may not import. */
function foldersAbove(folder) {
  const isAbove = (name) =>
    LAYERS.indexOf(name) > LAYERS.indexOf(folder) || (PURE.includes(folder) && !PURE.includes(name));
  return [...LAYERS.filter(isAbove), "test", "tools"].map((name) => ({
    regex: `^(\\.\\./)+${name}/`,
    message: ONE_WAY,
  }));
}

/** The rooms that this one may not import, and the files that stand above them all. */
function roomsAbove(room) {
  const above = ROOMS.slice(ROOMS.indexOf(room) + 1).map((name) => `${name}/`);
  return [...above, "(decide|up-to-date|optimistic)\\.ts$"].map((name) => ({
    regex: `^(\\.\\./)+${name}`,
    message: ONE_WAY,
  }));
}

const layers = [
  ...LAYERS.map((folder) =>
    refusing(`module/${folder}/**`, [
      ...foldersAbove(folder),
      ...(SCREENS.includes(folder) ? WHOLE_GAME : []),
    ]),
  ),
  ...ROOMS.map((room) =>
    refusing(`module/rules/${room}/**`, [...foldersAbove("rules"), ...roomsAbove(room)]),
  ),
];

const DETACHED = "This fails in a window that has been detached: see module/foundry/dom.ts.";

const IMPURE = ["game", "foundry", "ui", "canvas", "CONFIG", "Hooks", "document", "window", "Date", "crypto"];

export default tseslint.config(
  { ignores: ["dist", "build", "release", ".practice"] },
  js.configs.recommended,
  { files: ["**/*.ts"], extends: [tseslint.configs.strict] },
  { files: ["**/*.{js,mjs}"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    // These hold code that runs in a game's page.
    files: ["{test,tools,examples}/**/*.{js,mjs}"],
    languageOptions: {
      globals: Object.fromEntries(
        "game foundry ui canvas CONFIG CONST Hooks Actor Item ChatMessage Roll Macro User Folder Scene Combat JournalEntry fromUuid fromUuidSync"
          .split(" ")
          .map((name) => [name, "readonly"]),
      ),
    },
  },
  ...layers,
  {
    files: ["tools/**"],
    rules: {
      "no-nested-ternary": "error",
      "no-restricted-imports": [
        "error",
        { patterns: [{ regex: "^(\\.\\./)+test/", message: "tools/ is shipped, and test/ is not." }] },
      ],
    },
  },
  {
    files: ["module/**/*.ts"],
    plugins: { local: { rules: { "no-import-cycle": noImportCycle } } },
    rules: {
      "local/no-import-cycle": "error",
      "no-nested-ternary": "error",
      "no-restricted-globals": ["error", { name: "document", message: DETACHED }],
      "no-restricted-properties": [
        "error",
        ...["window", "globalThis"].map((object) => ({ object, property: "document", message: DETACHED })),
      ],
      "no-restricted-syntax": [
        "error",
        {
          selector:
            "BinaryExpression[operator=instanceof][right.name=/(Element|Node|Event|EventTarget|^Text|^Document.*)$/]",
          message: DETACHED,
        },
      ],
    },
  },
  {
    files: PURE.map((folder) => `module/${folder}/**`),
    rules: {
      "no-restricted-globals": ["error", ...IMPURE],
      "no-restricted-properties": ["error", { object: "Math", property: "random" }],
    },
  },
);
