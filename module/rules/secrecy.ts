// S2: a card keeps a copy of each name that it shows, and the Item may have been made a secret since. Every screen
// reads its cards through `withSecretsKept`.
import type { Card } from "./cards.ts";
import type { Consequence, Declaration } from "./consequence/state.ts";
import { derivedId } from "./derived-id.ts";
import type { Save } from "./save/state.ts";
import type { Snapshot } from "./snapshot.ts";

/** Whether the viewer may not read this Item's name. `wasSecret`: it was a secret when the card was written. */
type IsWithheld = (holder: string, item: string, wasSecret?: boolean) => boolean;

/** The placeholder text for a name that the viewer may not read. */
export type StandIns = Record<"fact" | "other", string>;

function saveAsSeen<S extends Save>(save: S, isWithheld: IsWithheld, words: StandIns): S {
  const [entries, dropped] = [save.entries, save.dropped].map((some) =>
    some.map((it) => (it.holder && isWithheld(it.holder.uuid, it.item) ? { ...it, secret: true } : it)),
  );
  const reason = save.status === "settled" && save.settledBy;
  const because = reason && isWithheld(reason.holder, reason.item, reason.secret) && { because: words.fact };
  return { ...save, entries, dropped, ...because };
}

function consequenceAsSeen(state: Consequence, isWithheld: IsWithheld, words: StandIns): Consequence {
  // Whoever can see a private consequence is meant to read it, even though the Items that it adds are secret.
  const kept = state.inPrivate ? [] : state.traces.filter(({ holder, id }) => isWithheld(holder.uuid, id));
  const keeps = (type: string) => kept.some((it) => it.type === type);
  const seen = ({ harm, fact, tick, ...rest }: Declaration): Declaration => ({
    ...rest,
    harm: harm && keeps("harm") ? { ...harm, name: words.other } : harm,
    fact: fact && keeps("fact") ? { ...fact, name: words.fact } : fact,
    tick: tick && isWithheld(tick.holder.uuid, tick.id) ? { ...tick, secret: true } : tick,
  });
  // The compiler cannot see that each status keeps the fields that it needs.
  return {
    ...state,
    declared: seen(state.declared),
    softened: state.softened && seen(state.softened),
    resist: state.resist && saveAsSeen(state.resist, isWithheld, words),
    traces: state.traces.map((it) => (kept.includes(it) ? { ...it, name: words.other } : it)),
  } as Consequence;
}

/** The card without the name of any Item that is now a secret from the snapshot's user. */
export function withSecretsKept(card: Card, snapshot: Snapshot, words: StandIns): Card {
  if (snapshot.sender.isGM) return card;
  const isWithheld: IsWithheld = (holder, item, wasSecret = false) =>
    (wasSecret || snapshot.isSecret(holder, item)) && !snapshot.actor(holder)?.owned;
  switch (card.type) {
    case "save":
      return { ...card, state: saveAsSeen(card.state, isWithheld, words) };
    case "consequence":
      return { ...card, state: consequenceAsSeen(card.state, isWithheld, words) };
    case "proposal": {
      const { learner, save, name, replaces } = card.state;
      const seen = (item: string, text: string) => (isWithheld(learner.uuid, item) ? words.fact : text);
      const old = replaces && { ...replaces, name: seen(replaces.id, replaces.name) };
      return {
        ...card,
        state: { ...card.state, name: seen(derivedId(save, "learned"), name), replaces: old },
      };
    }
    case "clock":
      return isWithheld(card.state.holder.uuid, card.state.item)
        ? { ...card, state: { ...card.state, name: words.other } }
        : card;
    case "rest": {
      const rested = card.state.rested.map((it) => ({
        ...it,
        mendings: it.mendings.map((each) => ({ ...each, secret: isWithheld(it.uuid, each.id, each.secret) })),
      }));
      return { ...card, state: { ...card.state, rested } };
    }
    case "scene":
      return card;
  }
}
