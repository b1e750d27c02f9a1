// The Save window works the same on a Save that only this user has seen and on one that is a card.
import { actorAt } from "../../foundry/system.ts";
import {
  draft as aDraft,
  type Bonus,
  type Commands,
  type Draft,
  type Invoked,
} from "../../rules/commands.ts";
import { objectionTo } from "../../rules/decide.ts";
import { saveOn, type Save } from "../../rules/save/state.ts";
import { keyOf, opened } from "../../rules/save/terms.ts";
import type { World } from "../../rules/world.ts";
import { queue } from "../../table/queue.ts";
import { send } from "../../table/relay.ts";
import { termsOf, throwAlone, throwShared } from "../../table/throwing.ts";
import { worldFor } from "../../table/world.ts";

export type Adjustment = Omit<Commands["adjustSave"], "action" | "card">;

export interface Session {
  /** Null once there is nothing left to build. */
  save(world: World): Save | null;
  mayAdjust(change: Adjustment, world: World): boolean;
  mayStrike(key: string, world: World): boolean;
  invoke(fact: Invoked): unknown;
  addBonus(bonus: Bonus): unknown;
  strike(key: string): unknown;
  adjust(change: Adjustment): unknown;
  roll(revision: number): Promise<unknown>;
}

export class PrivateSession implements Session {
  #draft: Draft;

  constructor(draft: Draft) {
    this.#draft = draft;
  }

  /** Without what has been deleted since it was marked. */
  get draft(): Draft {
    const exists = (actor: string, item = "") => actorAt(actor)?.items.has(item);
    const { actor, skill, facts = [] } = this.#draft;
    return {
      ...this.#draft,
      skill: exists(actor, skill) ? skill : "",
      facts: facts.filter((it) => exists(it.actor, it.item)),
    };
  }

  /** A change is tried before it is kept, so a refusal leaves the draft as it was. */
  #change(change: Partial<Draft>): void {
    const next = aDraft({ ...this.draft, ...change }, "save");
    termsOf(next);
    this.#draft = next;
  }

  #factsWithout(key: string): Invoked[] {
    const world = worldFor();
    return (this.draft.facts ?? []).filter((fact) => this.#keyOf(fact, world) !== key);
  }

  #keyOf({ actor, item: id }: Invoked, world: World): string {
    const item = world.holder(actor)?.items.find((it) => it.id === id);
    return item && item.type !== "skill" ? keyOf(actor, item) : "";
  }

  save = (world: World) => (world.holder(this.#draft.actor)?.owned ? termsOf(this.draft) : null);

  mayAdjust = () => true;

  /** What a module adds is not the user's to strike. */
  mayStrike = (key: string, world: World) =>
    opened(this.draft, world).entries.some((entry) => entry.key === key);

  invoke = (fact: Invoked) =>
    this.#change({ facts: [...this.#factsWithout(this.#keyOf(fact, worldFor())), fact] });

  addBonus = (bonus: Bonus) => this.#change({ bonuses: [...(this.draft.bonuses ?? []), bonus] });

  adjust = (change: Adjustment) => this.#change(change);

  roll = () => throwAlone(this.draft);

  strike(key: string): void {
    const numbers = opened(this.draft, worldFor()).entries.filter(
      (it) => it.source === "number" && it.key !== key,
    );
    this.#change({
      facts: this.#factsWithout(key),
      bonuses: numbers.map(({ name, value }) => ({ label: name, value })),
    });
  }
}

export class SharedSession implements Session {
  /** One after another, so that a command that has to be sent again cannot overtake a later one, or the roll. */
  readonly #inTurn = queue();

  constructor(readonly card: string) {}

  save(world: World): Save | null {
    const card = world.card(this.card);
    const save = card && saveOn(card);
    return save?.status === "open" || save?.status === "locked" ? save : null;
  }

  mayAdjust = (change: Adjustment, world: World) =>
    !objectionTo({ action: "adjustSave", card: this.card, ...change }, world);

  mayStrike = (key: string, world: World) => !objectionTo({ action: "strike", card: this.card, key }, world);

  invoke = (fact: Invoked) => this.#inTurn(() => send({ action: "invoke", card: this.card, fact }));

  addBonus = (bonus: Bonus) => this.#inTurn(() => send({ action: "addBonus", card: this.card, bonus }));

  strike = (key: string) => this.#inTurn(() => send({ action: "strike", card: this.card, key }));

  adjust = (change: Adjustment) =>
    this.#inTurn(() => send({ action: "adjustSave", card: this.card, ...change }));

  roll = (revision: number) => this.#inTurn(() => throwShared(this.card, revision));
}
