import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { MARKS } from "../module/notes/marking.ts";
import { HARM_LEVELS } from "../module/rules/basics/limits.ts";
import { refusalOf } from "../module/rules/basics/refusal.ts";
import { SIDES } from "../module/rules/model/actors.ts";
import { OPEN_MODES } from "../module/rules/model/audience.ts";
import { readCommand } from "../module/rules/model/commands.ts";
import { ANSWERS, GRIT_NOTES, KINDS, SEVERITIES, UNDOINGS } from "../module/rules/model/consequence.ts";
import { GRIT_REASONS } from "../module/rules/model/grit-history.ts";
import { NEWS_KINDS } from "../module/rules/model/news.ts";
import { PROPOSAL_STATUSES, VOTES } from "../module/rules/model/proposal.ts";
import { RESULTS } from "../module/rules/model/result.ts";
import { GROWN, READY } from "../module/rules/prompts/table.ts";
import { CHAT_COMMANDS } from "../module/text/chat-line.ts";
import { ALL_MEANS } from "../module/text/labels.ts";
import { ROLES } from "../module/text/marks.ts";
import { SWITCHES } from "../module/text/typed.ts";
import { MEANINGS } from "../module/text/vocabulary.ts";
import { readItems } from "../tools/packs/items.ts";

const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url), "utf8");
const filesIn = (folder, ending) =>
  readdirSync(new URL(`../${folder}`, import.meta.url), { recursive: true })
    .filter((file) => file.endsWith(ending))
    .map((file) => read(`${folder}/${file}`));
const flatten = (value, path) =>
  typeof value === "string"
    ? [[path, value]]
    : Object.entries(value).flatMap(([key, it]) => flatten(it, path ? `${path}.${key}` : key));

const { FGLabels, ...english } = JSON.parse(read("lang/en.json"));
const words = Object.fromEntries(flatten(english));
const code = filesIn("module", ".ts").join("\n");
const templates = filesIn("templates", ".hbs").join("\n");
const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

const VERDICTS = ["succeeds", "fails"];
const TICKED = ["hushed", "revealed", "gone", "conflict"];
const MAKING = ["name", "skills", "facts", "bond"];
const SETTINGS = matches(code, /shown\("(\w+)"\)/g).flatMap((key) => [`${key}.Name`, `${key}.Hint`]);
const STATUSES = {
  save: ["open", "cast", "settled", "void"],
  consequence: ["open", "resisting", "resisted", "landed", "avoided", "withdrawn", "undone"],
  proposal: PROPOSAL_STATUSES,
  clock: ["full"],
  scene: ["ended"],
  rest: ["rested", "undone"],
  news: NEWS_KINDS,
};

/** The keys that are put together at run time: each prefix, with all that can follow it. */
const BUILT = {
  "FG.Answer": [...ANSWERS, "resisting"],
  "FG.Binary": VERDICTS,
  "FG.Chronicle.Says": [
    ...RESULTS,
    ..."plain resisted avoided resistFailed befell broke marked advanced filled learned retired healed eased mended revealed settled settledOnNobody".split(
      " ",
    ),
    ...["harmed", "out"].flatMap((it) => [`${it}.one`, `${it}.other`]),
  ],
  "FG.Rest.Changed": ["eased", "healed", "mended"],
  "FG.Starter": readItems("skills").flatMap(({ name }) => [`${name}.Name`, `${name}.Description`]),
  "FG.Typed": MEANINGS,
  "FG.Command": refusalOf(() => readCommand({})).details.choices.split(", "),
  "FG.Resist": VERDICTS,
  "FG.Grit.History": GRIT_REASONS,
  "FG.Grit.Note": GRIT_NOTES,
  "FG.Harm.Level": HARM_LEVELS,
  "FG.Kind": KINDS,
  "FG.Prompt": [...GROWN, ...READY].map(({ id }) => id),
  "FG.Leaves": [...GROWN, ...READY].filter(({ leaves }) => leaves).map(({ id }) => id),
  "FG.Link": CHAT_COMMANDS,
  "FG.Maker.Lead": MAKING,
  "FG.Maker.Step": MAKING,
  "FG.Notes.Change": ["new", "secret", "changed", ...TICKED],
  "FG.Notes.Tick": TICKED,
  "FG.Notes.Mark": [...MARKS, ...ROLES, "skills"],
  "FG.Notes.Means": ALL_MEANS,
  "FG.Reading.Switch": SWITCHES,
  "FG.Welcome.Rule": ["roll", "facts", "result", "grit"],
  "FG.Meaning": RESULTS,
  "FG.Private.Mode": OPEN_MODES,
  "FG.Private.Tag": ["gm", "blind"],
  "FG.Result": RESULTS,
  "FG.Save.Notice": ["rolling", "cast", "void"],
  "FG.Save.Settled": ["trivial", "impossible"],
  "FG.Setting": SETTINGS,
  "FG.Severity": SEVERITIES,
  "FG.Side": SIDES,
  "FG.Status": Object.entries(STATUSES).flatMap(([type, all]) => all.map((status) => `${type}.${status}`)),
  "FG.Status.consequence": STATUSES.consequence,
  "FG.Status.news": STATUSES.news,
  "FG.Status.proposal": STATUSES.proposal,
  "FG.Undoing": [...UNDOINGS, "mended", "unticked"],
  "FG.Vote": VOTES,
  "TYPES.Item": [],
  // The compiler finds a missing reason; here one counts as used if the code names it.
  "FG.Refusal": Object.keys(words)
    .flatMap((key) => matches(key, /^FG\.Refusal\.(\w+)$/g))
    .filter((reason) => code.includes(`"${reason}"`)),
};

const counted = matches(code, /plural\(\s*"([\w.]+)"/g);
const used = new Set([
  ...matches(code + templates, /["']((?:FG|TYPES)(?:\.\w+)+)["']/g).filter(
    (key) => ![...counted, "FG.Item"].includes(key),
  ),
  // Foundry finds the label of each field that an Item's sheet shows.
  ...matches(read("templates/apps/item.hbs"), /[ ={]fields\.([\w.]+)/g).map(
    (path) => `FG.Item.FIELDS.${path.replace(/\.label$/, "").replaceAll(".fields", "")}.label`,
  ),
  ...counted.flatMap((key) => [`${key}.one`, `${key}.other`]),
  ...Object.entries(BUILT).flatMap(([prefix, endings]) => endings.map((ending) => `${prefix}.${ending}`)),
  ...Object.entries(JSON.parse(read("system.json")).documentTypes).flatMap(([name, types]) =>
    Object.keys(types).map((type) => `TYPES.${name}.${type}`),
  ),
]);

test("each key that is built at run time is listed here", () => {
  const prefixes = matches(code + templates, /[`']((?:FG|TYPES)(?:\.\w+)+)\.(?:\$\{|')/g);
  expect([...new Set(prefixes)].sort()).toEqual(Object.keys(BUILT).sort());
});

test("no key is missing, and none is unused", () => {
  expect([...used].sort()).toEqual(Object.keys(words).sort());
});

test("each list of shipped labels is for a meaning that a label can have", () => {
  expect(ALL_MEANS).toEqual(expect.arrayContaining(Object.keys(FGLabels)));
});

test("no template holds a word of its own", () => {
  const bare = templates.replace(/\{\{!--.*?--\}\}|\{\{\{?.*?\}?\}\}/gs, "");
  const attributes = matches(bare, /(?:aria-label|placeholder|alt|title|data-tooltip-text)="([^"]*)"/g);
  expect([bare.replace(/<[^>]*>/g, ""), ...attributes].join(" ").match(/\p{L}+/gu)).toBeNull();
});

test("each starter Skill's name in each language is in module/foundry/starter-names.json", () => {
  const json = (path) => JSON.parse(readFileSync(new URL(`../${path}`, import.meta.url), "utf8"));
  const known = json("module/foundry/starter-names.json");
  for (const { path } of json("system.json").languages)
    for (const [english, { Name }] of Object.entries(json(path).FG.Starter))
      expect(known[english]).toContain(Name);
});
