import js from "@eslint/js";
import globals from "globals";
import tseslint from "typescript-eslint";
import noImportCycle from "./tools/no-import-cycle.js";

/** The folders of module/, lowest first. Each may import only those before it. */
const LAYERS = [
  "rules",
  "text",
  "notes",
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
const PURE = ["rules", "text", "notes", "keeper"];

/** Code for a screen is given only the `Seen` view, and none of the ways to the whole game. */
const SCREENS = ["ui", "views", "apps", "chat"];

const WHOLE_GAME = [
  { regex: "/world/(snapshot|cards|secrets)\\.ts$" },
  { regex: "/world/actors\\.ts$", importNames: ["recordOf"] },
  { regex: "/rules/(.*/)?snapshot\\.ts$", importNames: ["Snapshot"] },
  { regex: "/rules/(seen/|plain-actor)" },
].map((pattern) => ({ ...pattern, message: "A screen reads only a Seen view: see docs/architecture.md." }));

const layers = LAYERS.map((folder, index) => ({
  files: [`module/${folder}/**`],
  rules: {
    "no-restricted-imports": [
      "error",
      {
        patterns: [
          ...LAYERS.filter((name, at) => at > index || (PURE.includes(folder) && !PURE.includes(name))),
          "test",
          "tools",
        ]
          .map((name) => ({
            regex: `^(\\.\\./)+${name}/`,
            message: "Imports point one way: see docs/architecture.md.",
          }))
          .concat(SCREENS.includes(folder) ? WHOLE_GAME : []),
      },
    ],
  },
}));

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
