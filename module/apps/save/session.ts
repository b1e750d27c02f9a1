// A Session lets the Save window edit a local draft (UnsharedSession) or a card (SharedSession) in the same way.
import { sendOrKeep } from "../../commands/by-post.ts";
import { keptOn } from "../../commands/forecast.ts";
import { seenNow } from "../../commands/shown.ts";
import { termsSeen, throwNow, throwShared } from "../../commands/throwing.ts";
import type { Entered } from "../../dice/entered.ts";
import { reporting } from "../../foundry/notices.ts";
import { actorAt } from "../../foundry/system.ts";
import { refusalOf } from "../../rules/basics/refusal.ts";
import { objectionTo } from "../../rules/decide.ts";
import { saveOn } from "../../rules/model/cards.ts";
import {
  type Bonus,
  type Commands,
  draft as aDraft,
  type Invoked,
  type SaveDraft,
} from "../../rules/model/commands.ts";
import { isInvocable } from "../../rules/model/items.ts";
import type { Entry, Save } from "../../rules/model/save.ts";
import { isDifficulty, keyOf } from "../../rules/save/entries.ts";
import { newOpenSave } from "../../rules/save/terms.ts";
import { announce } from "../../world/changes.ts";
import { targetedFoes } from "../../world/foes.ts";
import { isRolling } from "../../world/rolling.ts";
import { type Seen, seenAsStored } from "../../world/seen.ts";

export type Adjustment = Omit<Commands["adjustSave"], "action" | "card"> & Pick<SaveDraft, "rival">;

export interface Session {
  /** The Save being built, or null once this user can no longer work on it. */
  save(seen: Seen): Save | null;
  mayAdjust(change: Adjustment, seen: Seen): boolean;
  mayStrike(key: string, seen: Seen): boolean;
  invoke(fact: Invoked): unknown;
  addBonus(bonus: Bonus): unknown;
  strike(key: string): unknown;
  adjust(change: Adjustment): unknown;
  /** `newCard` is the id for a Save that is not a card yet. */
  roll(revision: number, newCard: string, entered?: Entered): Promise<unknown>;
}

export class UnsharedSession implements Session {
  #draft: SaveDraft;
  /** The Facts as they were when the draft was last changed, so that the window can name any that drop out. */
  #marked: Entry[] = [];

  constructor(draft: SaveDraft) {
    this.#draft = draft;
    this.#change({});
  }

  /** S2: the draft, without any Skill or Facts that can no longer be called on. */
  get draft(): SaveDraft {
    const seen = seenAsStored();
    const { actor, skill = "", foes, facts = [] } = this.#draft;
    const stands = (fact: Invoked) => !refusalOf(() => newOpenSave({ actor, foes, facts: [fact] }, seen));
    const isSetAside = ({ actor: holder }: Invoked) =>
      this.#marked.some((it) => it.inPlay && it.holder?.uuid === holder) && !seen.actor(holder)?.inPlay;
    return {
      ...this.#draft,
      skill: actorAt(actor)?.items.has(skill) ? skill : "",
      facts: facts.filter((it) => stands(it) && !isSetAside(it)),
    };
  }

  /** A change is tried before it is kept, so a refusal leaves the draft as it was. */
  #change(change: Partial<SaveDraft>): void {
    const next = aDraft({ ...this.draft, ...change }, "save");
    this.#marked = termsSeen(next).entries.filter((it) => it.item);
    this.#draft = next;
    announce({ saveWindow: true });
  }

  #factsWithout(key: string): Invoked[] {
    const seen = seenAsStored();
    return (this.draft.facts ?? []).filter((fact) => this.#keyOf(fact, seen) !== key);
  }

  #keyOf({ actor, item: id }: Invoked, seen: Seen): string {
    const item = seen.actor(actor)?.items.find((it) => it.id === id);
    return item && isInvocable(item) ? keyOf(actor, item) : "";
  }

  save(seen: Seen): Save | null {
    if (!seen.actor(this.#draft.actor)?.owned) return null;
    const save = termsSeen(this.draft);
    const dropped = this.#marked.filter(
      ({ item, key }) => !save.entries.some((it) => it.item === item || it.key === key),
    );
    return { ...save, dropped };
  }

  mayAdjust = () => true;

  /** The user cannot strike a bonus that a module added, since it is not in the draft. */
  mayStrike = (key: string, seen: Seen) =>
    newOpenSave(this.draft, seen).entries.some((entry) => entry.key === key && !isDifficulty(entry));

  invoke = (fact: Invoked) =>
    this.#change({ facts: [...this.#factsWithout(this.#keyOf(fact, seenAsStored())), fact] });

  addBonus = (bonus: Bonus) => this.#change({ bonuses: [...(this.draft.bonuses ?? []), bonus] });

  adjust = (change: Adjustment) => this.#change(change);

  roll = (_revision: number, newCard: string, entered?: Entered) => throwNow(this.draft, newCard, entered);

  strike(key: string): void {
    const numbers = newOpenSave(this.draft, seenAsStored()).entries.filter(
      (it) => it.source === "number" && !isDifficulty(it) && it.key !== key,
    );
    this.#change({
      facts: this.#factsWithout(key),
      bonuses: numbers.map(({ name, value }) => ({ label: name, value })),
    });
  }
}

export class SharedSession implements Session {
  /** `thrower` is kept because another character may claim a group's Resist first (C9). */
  constructor(
    readonly card: string,
    readonly thrower: string,
  ) {}

  save(seen: Seen): Save | null {
    const card = seen.card(this.card);
    const save = card && saveOn(card);
    const isUnrolled = save?.status === "open" && !isRolling(this.card) && !keptOn(this.card, seen)?.isRolled;
    return isUnrolled && save.thrower.uuid === this.thrower ? save : null;
  }

  mayAdjust = (change: Adjustment, seen: Seen) =>
    !objectionTo({ action: "adjustSave", card: this.card, ...change }, seen);

  mayStrike = (key: string, seen: Seen) => !objectionTo({ action: "strike", card: this.card, key }, seen);

  invoke = (fact: Invoked) => sendOrKeep({ action: "invoke", card: this.card, fact });

  addBonus = (bonus: Bonus) => sendOrKeep({ action: "addBonus", card: this.card, bonus });

  strike = (key: string) => sendOrKeep({ action: "strike", card: this.card, key });

  adjust = (change: Adjustment) => sendOrKeep({ action: "adjustSave", card: this.card, ...change });

  roll = (revision: number, _newCard: string, entered?: Entered) =>
    throwShared(this.card, revision, { entered, mayKeep: true });
}

/** Makes a player's targeted npcs the foes of a shared Save, if the rules allow that. */
export function faceTargetedFoes(card: string): void {
  const seen = seenNow();
  const shown = seen.card(card);
  const command = { action: "adjustSave", card, foes: targetedFoes() } as const;
  const isNew =
    shown &&
    command.foes.join() !==
      saveOn(shown)
        ?.foes.map(({ uuid }) => uuid)
        .join();
  if (!game.user.isGM && command.foes.length && isNew && !objectionTo(command, seen))
    void reporting(() => sendOrKeep(command));
}
