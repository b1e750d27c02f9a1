// Puts the chronicle into this reader's words, as HTML, Markdown or plain text.
import type { Telling } from "../chronicle/entries.ts";
import { scenesIn, type StoryLine, type StoryScene } from "../chronicle/reading.ts";
import { skillName } from "../foundry/starter-skills.ts";
import { actorAt } from "../foundry/system.ts";
import { listed, plural, t } from "../foundry/words.ts";
import type { Details } from "../rules/basics/refusal.ts";
import type { Named } from "../rules/model/actors.ts";
import { asMarkdown, escaped } from "../text/markdown.ts";
import { contentOf, type StoredPage } from "./chronicle.ts";
import type { Seen } from "./seen.ts";
import { harmLabel, markedSecret, sceneTitle } from "./titles.ts";

/** How to write a user's text, and an actor's name. */
export interface Style {
  text(plain: string): string;
  name(actor: Named, seen: Seen): string;
}

export const AS_TEXT: Style = { text: (plain) => plain, name: ({ name }) => name };

const AS_MARKDOWN: Style = { text: asMarkdown, name: ({ name }) => asMarkdown(name) };

/** A name is a link for a reader who may open its actor, unless the link would give a disguise away. */
export const AS_HTML: Style = {
  text: escaped,
  name({ uuid, name }, seen) {
    const actor = seen.recognised(uuid)?.canOpen ? actorAt(uuid) : undefined;
    return actor ? actor.toAnchor({ name }).outerHTML : escaped(name);
  },
};

const keyOf = (some: readonly Named[]) =>
  some
    .map(({ uuid }) => uuid)
    .sort()
    .join();

/** What a Save was: its attempt, its Skill and whom it faced. */
function deedOf(
  { what, skill, against = [] }: Telling,
  names: (some: Named[]) => string,
  { text }: Style,
): string {
  const [attempt, used] = [
    what && t("FG.Chronicle.Quoted", { what: text(what) }),
    skill && text(skillName(skill)),
  ];
  const deed =
    attempt && used
      ? t("FG.Summary.Card", { title: attempt, status: used })
      : attempt || used || t("FG.Chronicle.ASave");
  return against.length ? t("FG.Chronicle.Against", { deed, names: names(against) }) : deed;
}

/** Some sentences have a plural, and some have only one form. */
const worded = (key: string, count: number, details: Details) =>
  game.i18n.has(`${key}.other`) ? plural(key, count, details) : t(key, details);

function sentenceOf(telling: StoryLine["tells"][number], style: Style, seen: Seen, subject = ""): string {
  const { says, who, level = 0, isSecret } = telling;
  const what = harmLabel(telling.what ?? "");
  const names = (some: Named[]) => listed(some.map((it) => style.name(it, seen)));
  const quoted = what ? t("FG.Chronicle.Quoted", { what: style.text(what) }) : t("FG.Chronicle.AConsequence");
  const closed = style.text(/[.!?…"”»]$/.test(what) ? what : `${what}.`);
  const details = {
    names: names(who),
    what: style.text(what),
    quoted,
    closed,
    level,
    deed: deedOf(telling, names, style),
  };
  // What befell those whom the line is about needs no names again.
  const isSame = says === "befell" && keyOf(who) === subject;
  const sentence = isSame ? closed : worded(`FG.Chronicle.Says.${says}`, who.length, details);
  return isSecret ? t("FG.Chronicle.Secret", { sentence }) : sentence;
}

/** What everyone may know of a line. */
export const publicPart = ({ tells }: StoryLine) => ({ tells: tells.filter(({ isSecret }) => !isSecret) });

/** A line as the entries give it. */
export function lineText({ tells }: Pick<StoryLine, "tells">, style: Style, seen: Seen): string {
  const isOutdone = ({ says, what }: Telling) =>
    says === "advanced" && tells.some((it) => it.says === "filled" && it.what === what);
  const throwers = keyOf(tells.flatMap(({ who, against }) => (against ? who : [])));
  // A name is a link only the first time in a line.
  const named = new Set<string>();
  function name(actor: Named): string {
    if (named.has(actor.uuid)) return style.text(actor.name);
    named.add(actor.uuid);
    return style.name(actor, seen);
  }
  return tells
    .filter((it) => !isOutdone(it))
    .map((it, index) => sentenceOf(it, { ...style, name }, seen, index ? throwers : ""))
    .join(" ");
}

export function headingOf({ ends, isRest }: StoryScene): string {
  if (isRest || !ends) return t(isRest ? "FG.Rest.Title" : "FG.Chronicle.GoesOn");
  const title = sceneTitle({ situations: [...ends.situations, ...ends.secretPlaces.map(markedSecret)] });
  // A scene that goes on after a rest has its own heading there.
  return ends.isRest && ends.situations.length ? t("FG.Chronicle.UntilRest", { title }) : title;
}

/** A scene's key among what a GM has written. The play before a rest and the rest itself share an id. */
export const sceneKey = ({ id, isRest }: StoryScene) => `${id}${isRest ? "rest" : "scene"}`;

export type Writing = Pick<StoredPage, "reworded" | "added">;

/** A GM's own lines in a scene. One that was added while the scene went on belongs to the scene that then ended. */
export const addedTo = (scene: StoryScene, scenes: readonly StoryScene[], { added }: Writing) =>
  Object.entries(added)
    .flatMap(([id, line]) => (line ? { id, ...line } : []))
    .filter(
      (line) =>
        scene ===
        (scenes.find((it) => it.id && sceneKey(it) === line.scene) ??
          scenes.find((it) => it.time >= line.time)),
    )
    .sort((a, b) => a.time - b.time);

/** The scenes that have something to tell this reader, with what a GM has reworded, removed and added. */
export function scenesAsRead(scenes: readonly StoryScene[], writing: Writing, style: Style, seen: Seen) {
  const written = (id: string) => {
    const text = writing.reworded[id];
    return typeof text === "string" ? style.text(text) : undefined;
  };
  return scenes
    .map((scene) => ({
      heading: style.text(headingOf(scene)),
      summary: written(sceneKey(scene)) ?? style.text(scene.ends?.summary ?? ""),
      lines: [
        ...scene.lines.map((line) => written(line.id) ?? lineText(line, style, seen)),
        ...addedTo(scene, scenes, writing).map(({ text }) => style.text(text)),
      ].filter(Boolean),
    }))
    .filter(({ summary, lines }) => summary || lines.length);
}

export const scenesOn = (page: StoredPage, seen: Seen) =>
  scenesIn(seen.entries(contentOf(page).entries), page.reworded);

export const pageAsRead = (page: StoredPage, style: Style, seen: Seen) =>
  scenesAsRead(scenesOn(page, seen), page, style, seen);

/** Keeps a line from starting a heading, a quotation or a list of its own. */
const asOwnLine = (markdown: string) => markdown.replace(/^[#>+-]|(?<=^\d+)[.)]/, "\\$&");

export const pageAsMarkdown = (page: StoredPage, seen: Seen) =>
  pageAsRead(page, AS_MARKDOWN, seen)
    .flatMap(({ heading, summary, lines }) => [
      `## ${asOwnLine(heading)}`,
      asOwnLine(summary),
      lines.map((line) => `- ${asOwnLine(line)}`).join("\n"),
    ])
    .filter(Boolean)
    .join("\n\n");
