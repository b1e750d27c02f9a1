import { NOTHING_CHRONICLED } from "../chronicle/pages.ts";
import { LIMITS } from "../rules/basics/limits.ts";
import type { HouseRules } from "../rules/model/snapshot.ts";
import { SYSTEM } from "./system.ts";
import { t } from "./words.ts";

export const STARTER_SKILLS = `${SYSTEM}.skills`;
const NO_SKILLS = "none";
const skillLists: Record<string, string> = {};

export function registerSettings(renderAgain: () => void): void {
  const shown = (key: string) =>
    ({
      name: `FG.Setting.${key}.Name`,
      hint: `FG.Setting.${key}.Hint`,
      scope: "world",
      config: true,
    }) as const;
  const kept = { scope: "world", config: false } as const;
  const { settings } = game;
  const cap = {
    required: true,
    nullable: false,
    integer: true,
    min: 0,
    max: LIMITS.number,
    initial: 0,
  } as const;
  settings.register(SYSTEM, "startingSkills", {
    ...shown("startingSkills"),
    type: String,
    choices: skillLists,
    default: STARTER_SKILLS,
  });
  settings.register(SYSTEM, "opposed", { ...shown("opposed"), type: Boolean, default: false });
  settings.register(SYSTEM, "modCap", {
    ...shown("modCap"),
    type: new foundry.data.fields.NumberField(cap),
    default: 0,
  });
  settings.register(SYSTEM, "payOnSuccess", { ...shown("payOnSuccess"), type: Boolean, default: false });
  settings.register(SYSTEM, "chronicle", { ...shown("chronicle"), type: Boolean, default: true });
  settings.register(SYSTEM, "prompts", {
    ...shown("prompts"),
    type: Boolean,
    default: true,
    onChange: renderAgain,
  });
  settings.register(SYSTEM, "foldCards", {
    ...shown("foldCards"),
    scope: "client",
    type: Boolean,
    default: true,
    onChange: renderAgain,
  });
  // The labels that a GM has taught the world: see world/notes/labels.ts.
  settings.register(SYSTEM, "labels", { ...kept, type: Array, default: [] });
  settings.register(SYSTEM, "format", { ...kept, type: Number, default: 0 });
  // The plan of a command that is half written: see keeper/plan.ts.
  settings.register(SYSTEM, "journal", { ...kept, type: Object, default: { plan: null, done: [] } });
  settings.register(SYSTEM, "chronicled", { ...kept, type: Object, default: NOTHING_CHRONICLED });
  settings.register(SYSTEM, "lastHere", { scope: "client", config: false, type: Object, default: {} });
  // How many times this GM has asked for other prompts, by the id of the Save.
  settings.register(SYSTEM, "dealt", { scope: "client", config: false, type: Object, default: {} });
  settings.register(SYSTEM, "madeSecret", { ...kept, type: Object, default: {} });
  settings.register(SYSTEM, "keepers", { ...kept, type: Object, default: {} });
  settings.register(SYSTEM, "unsent", { scope: "client", config: false, type: Object, default: {} });
}

/** Fills the choices of the starting Skills setting with every compendium and folder of Items. */
export function listSkillLists(): void {
  for (const key of Object.keys(skillLists)) Reflect.deleteProperty(skillLists, key);
  for (const pack of game.packs) if (pack.documentName === "Item") skillLists[pack.collection] = pack.title;
  for (const { type, id, name } of game.folders) {
    if (type === "Item") skillLists[id] = t("FG.Setting.startingSkills.Folder", { name });
  }
  skillLists[NO_SKILLS] = t("FG.Setting.startingSkills.None");
}

/** The Skills of the chosen list, or null when that list is gone. */
export async function startingSkills(): Promise<Item.Implementation[] | null> {
  const chosen = game.settings.get(SYSTEM, "startingSkills");
  if (chosen === NO_SKILLS) return [];
  const documents: unknown[] | undefined =
    game.folders.get(chosen)?.contents ?? (await game.packs.get(chosen)?.getDocuments());
  const skills = documents?.filter((it) => it instanceof Item).filter((item) => item.type === "skill");
  return skills?.sort((a, b) => a.sort - b.sort || a.name.localeCompare(b.name)) ?? null;
}

export function houseRules(): HouseRules {
  return {
    cap: game.settings.get(SYSTEM, "modCap") || null,
    opposed: game.settings.get(SYSTEM, "opposed"),
    payOnSuccess: game.settings.get(SYSTEM, "payOnSuccess"),
  };
}
