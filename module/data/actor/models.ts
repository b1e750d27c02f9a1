import { notify } from "../../foundry/notices.ts";
import { startingSkills } from "../../foundry/settings.ts";
import { inOwnLanguage } from "../../foundry/starter-skills.ts";
import { t } from "../../foundry/words.ts";
import { HARM_LEVELS } from "../../rules/basics/limits.ts";
import { SIDES } from "../../rules/model/actors.ts";
import { GRIT_REASONS } from "../../rules/model/grit-history.ts";
import {
  choice,
  flag,
  groupOrNull,
  groups,
  html,
  type PlayFields,
  text,
  textOrNull,
  whole,
} from "../fields.ts";

const { TypeDataModel } = foundry.abstract;

const described = () => ({ concept: text(), notes: html() });

const character = () => ({
  ...described(),
  grit: whole(0, { min: 0 }),
  /** The latest changes of Grit, oldest first. Each id starts with the id of the command that made the change. */
  history: groups({
    id: text(),
    why: choice(GRIT_REASONS),
    what: text(),
    by: whole(),
    to: whole(),
    save: text(),
  }),
  /** C4: maps the id of each Throw whose Grit was paid to `true`, while the Throw or a consequence is in the log. */
  receipts: new foundry.data.fields.ObjectField(),
  rests: whole(0, { min: 0 }),
  away: flag(),
  place: textOrNull(),
  /** See `Turn`. */
  turns: groups({ id: text(), time: whole() }),
  /** See `Healed`. This is an object and not an array, so that simultaneous updates merge. */
  healed: new foundry.data.fields.ObjectField(),
});

export const CHARACTER_TOKEN = {
  actorLink: true,
  disposition: CONST.TOKEN_DISPOSITIONS.FRIENDLY,
  sight: { enabled: true },
};

type PreCreate = [
  data: foundry.abstract.TypeDataModel.ParentAssignmentType<
    ReturnType<typeof character>,
    Actor.Implementation
  >,
  options: foundry.abstract.Document.Database.PreCreateOptions<foundry.abstract.types.DatabaseCreateOperation>,
  user: User.Implementation,
];

export class CharacterData extends TypeDataModel<ReturnType<typeof character>, Actor.Implementation> {
  static override defineSchema = character;

  /** A new character gets the starting Skills and a linked token that can see; a copy or an import stays as it is. */
  protected override async _preCreate(...args: PreCreate): Promise<boolean | undefined> {
    if ((await super._preCreate(...args)) === false) return false;
    const actor = this.parent;
    const { compendiumSource, duplicateSource } = actor._stats;
    if (compendiumSource || duplicateSource) return undefined;
    if (!foundry.utils.hasProperty(args[0], "prototypeToken.actorLink")) {
      actor.updateSource({
        prototypeToken: CHARACTER_TOKEN,
      });
    }
    if (actor.items.some((item) => item.type === "skill")) return undefined;
    const skills = await startingSkills();
    if (!skills) notify("warning", t("FG.Notice.SkillListGone"));
    const items = (skills ?? []).map((skill, index) => ({
      ...inOwnLanguage(skill.toObject()),
      folder: null,
      sort: (index + 1) * CONST.SORT_INTEGER_DENSITY,
    }));
    actor.updateSource({ items: [...actor.items.map((item) => item.toObject()), ...items] });
    return undefined;
  }
}

/** See `Stage`. */
const stage = () =>
  ({
    inPlay: flag(),
    hidden: flag(),
    revealed: flag(),
    concealed: flag(),
    removed: new foundry.data.fields.ObjectField(),
    face: groupOrNull({ name: text(), img: text(), token: text() }),
    copyOf: text(),
    fingerprint: text(),
    number: whole(),
    lastNumber: whole(),
    lastSeen: whole(),
    place: textOrNull(),
  }) satisfies PlayFields<"actor">;

const npc = () => ({
  ...described(),
  modifier: whole(),
  side: choice(SIDES),
  outAt: whole(HARM_LEVELS.length, { min: 1, max: HARM_LEVELS.length }),
  ...stage(),
});

/** How an npc or a situation is shown by `@Embed`. The entry file sets this, because data/ may not import apps/. */
export const embedding = {} as {
  render(actor: Actor.Implementation, config: object): Promise<HTMLElement>;
  attach(actor: Actor.Implementation, element: HTMLElement): void;
};

export class NpcData extends TypeDataModel<ReturnType<typeof npc>, Actor.Implementation> {
  static override defineSchema = npc;

  override toEmbed(config: object): Promise<HTMLElement> {
    return embedding.render(this.parent, config);
  }
}

const situation = () => ({ ...described(), standing: flag(), difficulty: whole(), ...stage() });

export class SituationData extends TypeDataModel<ReturnType<typeof situation>, Actor.Implementation> {
  static override defineSchema = situation;

  override toEmbed(config: object): Promise<HTMLElement> {
    return embedding.render(this.parent, config);
  }
}

/** The `system` of an npc or a situation, which says if it is in play or hidden. Undefined for a character. */
export const stageOf = ({ system }: Actor.Implementation) =>
  system instanceof NpcData || system instanceof SituationData ? system : undefined;
