import js from "@eslint/js";
import globals from "globals";
import tseslint from "typescript-eslint";

/** Each folder of module/, with the folders that it must not import. */
const LAYERS = {
  rules: ["foundry", "data", "dice", "table", "apps", "chat"],
  foundry: ["data", "dice", "table", "apps", "chat"],
  data: ["table", "apps", "chat"],
  dice: ["table", "apps", "chat"],
  table: ["apps", "chat"],
  apps: ["chat"],
  chat: [],
};

const layers = Object.entries(LAYERS).map(([folder, barred]) => ({
  files: [`module/${folder}/**`],
  rules: {
    "no-restricted-imports": [
      "error",
      {
        patterns: [...barred, "test", "tools"].map((name) => ({
          regex: `^(\\.\\./)+${name}/`,
          message: "Imports point one way: see docs/architecture.md.",
        })),
      },
    ],
  },
}));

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
        "game foundry ui canvas CONFIG CONST Hooks Actor Item ChatMessage Roll Macro User Folder Scene Combat fromUuid fromUuidSync"
          .split(" ")
          .map((name) => [name, "readonly"]),
      ),
    },
  },
  ...layers,
  {
    files: ["module/rules/**"],
    rules: {
      "no-restricted-globals": ["error", ...IMPURE],
      "no-restricted-properties": ["error", { object: "Math", property: "random" }],
    },
  },
);
