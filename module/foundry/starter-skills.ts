// The starter Skills are stored in English. Each keeps its English name in `system.starter`, as a translation key.
import { isSameName, normalise } from "../rules/basics/names.ts";
import starterNames from "./starter-names.json";
import { SYSTEM } from "./system.ts";
import { t } from "./words.ts";

const translated = (english: string, part: "Name" | "Description") => {
  const key = `FG.Starter.${english}.${part}`;
  return /^\w+$/.test(english) && game.i18n.has(key) ? t(key) : undefined;
};

/** A starter Skill's name in this user's language. Any other name is returned unchanged. */
export const skillLabel = (name: string) => translated(name, "Name") ?? name;

/** By its English name, each name that a world may have stored for a starter Skill. Add a corrected one, and remove none. */
const STARTER_NAMES: Record<string, string[] | undefined> = starterNames;

/** The translated names that also match a Skill. With no `starter`, its name is taken as the English one. */
export const aliasesOf = (name: string, starter: string) => [
  starter || name,
  skillLabel(starter || name),
  ...(STARTER_NAMES[starter] ?? []),
];

/** The English name of a starter Skill that nobody has renamed, and otherwise "". */
export const starterOf = (name: string, starter: string) =>
  STARTER_NAMES[starter]?.includes(name) ? starter : "";

/** A Skill's name as this user reads it. */
export const skillName = ({ name, starter }: { name: string; starter: string }) =>
  starter ? skillLabel(starter) : name;

/** The options for a list of Skills. A starter Skill is one option, whatever language it is stored in. */
export function skillChoices(skills: readonly { name: string; starter: string }[]) {
  const all = skills.map((it) => ({ value: it.starter || it.name, label: skillName(it) }));
  return [...new Map(all.map((it) => [normalise(it.value), it])).values()].sort((a, b) =>
    a.label.localeCompare(b.label, game.i18n.lang),
  );
}

/** An Item's data, translated if it is a starter Skill that nobody has renamed. */
export function inOwnLanguage<Source extends { name: string; system: object }>(item: Source): Source {
  const description =
    Reflect.get(item.system, "starter") === item.name && translated(item.name, "Description");
  if (!description) return item;
  return {
    ...item,
    name: skillLabel(item.name),
    system: { ...item.system, description: `<p>${foundry.utils.escapeHTML(description)}</p>` },
  };
}

/** The starter Skills, in English and in this user's language. */
export async function starterSkills() {
  const documents: unknown[] = (await game.packs.get(`${SYSTEM}.skills`)?.getDocuments()) ?? [];
  const sources = documents
    .filter((it) => it instanceof Item)
    .map((it) => it.toObject() as object as StarterSkill);
  return [...sources, ...sources.map(inOwnLanguage)];
}

interface StarterSkill {
  name: string;
  img: string;
  system: { starter: string; description: string };
}

/** A new Skill that has a starter Skill's name gets its picture, its description and its translations. */
export function asStarter<Data extends { name?: unknown; type?: unknown; system?: object }>(
  data: Data,
  starters: readonly StarterSkill[],
): Data {
  const starter = data.type === "skill" && starters.find(({ name }) => isSameName(name, String(data.name)));
  return starter ? { img: starter.img, ...data, system: { ...starter.system, ...data.system } } : data;
}
