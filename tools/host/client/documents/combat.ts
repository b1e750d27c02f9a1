import { asData, getProperty, type Data } from "../../common/objects.ts";
import { CONFIG, game } from "../core/globals.ts";
import { lacks } from "../core/strict.ts";
import type { Schema } from "../data/fields.ts";
import { Roll } from "../dice/roll.ts";
import { ChatMessage } from "./chat-message.ts";
import type { EmbeddedCollection } from "./collections.ts";
import { Document } from "./document.ts";
import { common, embedded, flag, id, number, text } from "./schema.ts";
import type { User } from "./user.ts";

export class Combatant extends Document {
  static override documentName = "Combatant";
  declare initiative: number | null;
  declare hidden: boolean;

  static override defineSchema(): Schema {
    return {
      ...common(),
      name: text(),
      actorId: id(),
      tokenId: id(),
      sceneId: id(),
      initiative: number(null),
      hidden: flag(),
      defeated: flag(),
    };
  }

  get combat() {
    return this.parent;
  }
  get token() {
    return (
      game.scenes.get(this._source.sceneId ?? this.parent?._source.scene)?.tokens.get(this._source.tokenId) ??
      null
    );
  }
  get actor() {
    return this.token?.actor ?? game.actors.get(this._source.actorId) ?? null;
  }

  get isDefeated() {
    return (
      this._source.defeated === true ||
      this.actor?.statuses.has(CONFIG.specialStatusEffects.DEFEATED) === true
    );
  }

  get resource(): unknown {
    const { resource } = asData(game.settings.get("core", "combatTrackerConfig"));
    return getProperty(this.actor?.system, String(resource ?? "")) ?? null;
  }

  override prepareDerivedData() {
    this.name ||= this.token?.name || (this.actor?.name ?? "Unknown");
  }
  override getUserLevel(user: User = game.user) {
    return this.actor?.getUserLevel(user) ?? 0;
  }

  _getInitiativeFormula() {
    return String(CONFIG.Combat.initiative.formula ?? game.system.initiative);
  }

  getInitiativeRoll(formula?: string) {
    return Roll.create(formula ?? this._getInitiativeFormula(), this.actor?.getRollData() as Data);
  }
}

export class Combat extends Document {
  static override documentName = "Combat";
  declare combatants: EmbeddedCollection<Combatant>;
  declare active: boolean;
  declare round: number;
  declare turn: number | null;

  static override defineSchema(): Schema {
    return {
      ...common(),
      scene: id(),
      active: flag(),
      round: number(),
      turn: number(null),
      combatants: embedded("Combatant"),
    };
  }

  get scene() {
    return game.scenes.get(this._source.scene) ?? null;
  }
  get started() {
    return this.round > 0;
  }
  get combatant() {
    return this.turn === null ? undefined : this.turns[this.turn];
  }

  get turns() {
    return this.combatants.contents.sort(
      (a, b) => (b.initiative ?? -Infinity) - (a.initiative ?? -Infinity) || (a.id > b.id ? 1 : -1),
    );
  }

  activate() {
    return this.update({ active: true });
  }
  startCombat() {
    return this.update({ round: 1, turn: 0 });
  }
  nextRound() {
    return this.update({ round: this.round + 1, turn: 0 });
  }

  nextTurn() {
    const turn = (this.turn ?? -1) + 1;
    return turn < this.combatants.size ? this.update({ turn }) : this.nextRound();
  }

  rollAll() {
    return this.rollInitiative(
      this.combatants.filter(({ initiative }) => initiative === null).map(({ _id }) => _id),
    );
  }

  async rollInitiative(ids: string | string[], { formula }: { formula?: string } = {}) {
    for (const combatant of [ids].flat().map((combatantId) => this.combatants.get(combatantId))) {
      if (!combatant?.isOwner) continue;
      const roll = await combatant.getInitiativeRoll(formula).evaluate();
      await combatant.update({ initiative: roll.total });
      const speaker = ChatMessage.getSpeaker({
        actor: combatant.actor,
        token: combatant.token,
        alias: combatant.name,
      });
      await roll.toMessage({
        speaker,
        flavor: "Rolls for initiative",
        flags: { core: { initiativeRoll: true } },
      });
    }
    return this;
  }
}
lacks(Combat.prototype, "Combat#", "endCombat previousTurn previousRound resetAll rollNPC setInitiative");
