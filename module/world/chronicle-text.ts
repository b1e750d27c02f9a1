// Puts the chronicle into this reader's words, as HTML, Markdown or plain text.
import { skillName } from "../foundry/starter-skills.ts";
import { actorAt } from "../foundry/system.ts";
import { listed, plural, t } from "../foundry/words.ts";
import type { Named } from "../rules/actors.ts";
import type { Telling } from "../rules/chronicle/entries.ts";
import { scenesIn, type StoryLine, type StoryScene } from "../rules/chronicle/reading.ts";
import { isRecognised } from "../rules/save/likely.ts";
import type { Snapshot } from "../rules/snapshot.ts";
import { asMarkdown, escaped } from "../text/markdown.ts";
import { contentOf, type StoredPage } from "./chronicle.ts";
import { UNSEEN, withKnownNames } from "./faces.ts";
import { snapshotFor } from "./snapshot.ts";
import { markedSecret, sceneTitle } from "./titles.ts";

/** How to write a user's text, and an actor's name. */
export interface Style {
  text(plain: string): string;
  name(actor: Named, snapshot: Snapshot): string;
}

export const AS_TEXT: Style = { text: (plain) => plain, name: ({ name }) => name };

const AS_MARKDOWN: Style = { text: asMarkdown, name: ({ name }) => asMarkdown(name) };

/** A name is a link for a reader who may open its actor, unless the link would give a disguise away. */
export const AS_HTML: Style = {
  text: escaped,
  name({ uuid, name }, snapshot) {
    const [actor, plain] = [actorAt(uuid), snapshot.actor(uuid)];
    return actor?.visible && plain && isRecognised(plain)
      ? actor.toAnchor({ name }).outerHTML
      : escaped(name);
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

function sentenceOf(
  telling: StoryLine["tells"][number],
  style: Style,
  snapshot: Snapshot,
  subject = "",
): string {
  const { says, who, what = "", level = 0, isSecret } = telling;
  const names = (some: Named[]) => listed(some.map((it) => style.name(it, snapshot)));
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
  const key = `FG.Chronicle.Says.${says}`;
  // What befell those whom the line is about needs no names again.
  const isSame = says === "befell" && keyOf(who) === subject;
  const sentence = isSame
    ? closed
    : game.i18n.has(`${key}.other`)
      ? plural(key, who.length, details)
      : t(key, details);
  return isSecret ? markedSecret(sentence) : sentence;
}

type Tells = StoryLine["tells"];

const isUnseen = ({ uuid, name }: Named, snapshot: Snapshot) =>
  name === UNSEEN && snapshot.actor(uuid)?.hidden !== false;

/** The sentences about those whom the players have seen, with nobody else's name in them. */
const withoutUnseen = (tells: Tells, snapshot: Snapshot): Tells =>
  tells
    .filter(({ who }) => !who.some((it) => isUnseen(it, snapshot)))
    .map((it) => ({
      ...it,
      against: it.against?.map((foe) => (isUnseen(foe, snapshot) ? { uuid: "", name: t("FG.Unseen") } : foe)),
    }));

/** What everyone may know of a line. */
export const publicPart = ({ tells }: StoryLine, snapshot: Snapshot) => ({
  tells: withoutUnseen(tells, snapshot).filter(({ isSecret }) => !isSecret),
});

/** A line as the entries give it. A GM also reads of those whom the players have not seen, marked as secret. */
export function lineText({ tells }: Pick<StoryLine, "tells">, style: Style, snapshot: Snapshot): string {
  const marked = (it: Tells[number]) => ({
    ...it,
    isSecret: it.isSecret || [...it.who, ...(it.against ?? [])].some((each) => isUnseen(each, snapshot)),
  });
  const known = withKnownNames(snapshot.sender.isGM ? tells.map(marked) : withoutUnseen(tells, snapshot));
  const isOutdone = ({ says, what }: Telling) =>
    says === "advanced" && known.some((it) => it.says === "filled" && it.what === what);
  const throwers = keyOf(known.flatMap(({ who, against }) => (against ? who : [])));
  // A name is a link only the first time in a line.
  const named = new Set<string>();
  function name(actor: Named): string {
    if (named.has(actor.uuid)) return style.text(actor.name);
    named.add(actor.uuid);
    return style.name(actor, snapshot);
  }
  return known
    .filter((it) => !isOutdone(it))
    .map((it, index) => sentenceOf(it, { ...style, name }, snapshot, index ? throwers : ""))
    .join(" ");
}

export function headingOf({ ends, isRest }: StoryScene, snapshot: Snapshot): string {
  if (isRest || !ends) return t(isRest ? "FG.Rest.Title" : "FG.Chronicle.GoesOn");
  const hadBeenHidden = ends.cast
    .flatMap(({ uuid, name }) => (name === UNSEEN && snapshot.actor(uuid)) || [])
    .filter(({ type }) => type === "situation");
  const names = hadBeenHidden.flatMap(({ name, hidden }) =>
    !hidden ? name : snapshot.sender.isGM ? markedSecret(name) : [],
  );
  return sceneTitle({ ...ends, situations: [...ends.situations, ...names] });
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
export function scenesAsRead(
  scenes: readonly StoryScene[],
  writing: Writing,
  style: Style,
  snapshot: Snapshot,
) {
  const written = (id: string) => {
    const text = writing.reworded[id];
    return typeof text === "string" ? style.text(text) : undefined;
  };
  return scenes
    .map((scene) => ({
      heading: style.text(headingOf(scene, snapshot)),
      summary: written(sceneKey(scene)) ?? style.text(scene.ends?.summary ?? ""),
      lines: [
        ...scene.lines.map((line) => written(line.id) ?? lineText(line, style, snapshot)),
        ...addedTo(scene, scenes, writing).map(({ text }) => style.text(text)),
      ].filter(Boolean),
    }))
    .filter(({ summary, lines }) => summary || lines.length);
}

export const pageAsRead = (page: StoredPage, style: Style, snapshot: Snapshot) =>
  scenesAsRead(scenesIn(contentOf(page).entries, snapshot, page.reworded), page, style, snapshot);

export const pageAsMarkdown = (page: StoredPage) =>
  pageAsRead(page, AS_MARKDOWN, snapshotFor())
    .flatMap(({ heading, summary, lines }) => [
      `## ${heading}`,
      summary,
      lines.map((line) => `- ${line}`).join("\n"),
    ])
    .filter(Boolean)
    .join("\n\n");
