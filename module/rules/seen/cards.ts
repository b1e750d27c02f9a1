// S2, X1 to X3: cards, as a player may know them. A card keeps a copy of each name that it shows, and the Item may have
// been made a secret since.
import { derivedId } from "../basics/derived-id.ts";
import type { FindActor } from "../model/actors.ts";
import type { Card } from "../model/cards.ts";
import { clockAt } from "../model/clock.ts";
import type { Consequence, Declaration, Trace } from "../model/consequence.ts";
import type { News, Tiding } from "../model/news.ts";
import type { Proposal } from "../model/proposal.ts";
import { itemInUuid } from "../model/references.ts";
import type { Mending, Rest } from "../model/rest.ts";
import type { Entry, Save } from "../model/save.ts";
import { HOLDER, NO_STAKES, type Stakes } from "../model/threat.ts";
import { isDifficulty } from "../save/entries.ts";
import { isUnknown, isWithheld, type Viewer, withKnownNames } from "./viewer.ts";

/** A secret entry keeps its value, so that the sum stays honest. Its key would spell out its name. */
function entryAsSeen(entry: Entry, index: number, viewer: Viewer): Entry {
  const { holder, item: id, secret: wasSecret } = entry;
  if (!holder || !isWithheld({ holder: holder.uuid, id, wasSecret }, viewer)) return entry;
  const nameless = { ...entry, key: `hidden|${index}`, item: "", by: "", inPlay: false, secret: false };
  if (isDifficulty(entry)) return { ...nameless, holder: { uuid: "", name: "" } };
  return { ...nameless, name: viewer.standIns.fact, holder: null };
}

/** Stakes name a clock and the holders of a Fact by reference. Those that the reader cannot see are left out. */
function stakesAsSeen(stakes: Stakes | null, known: FindActor): Stakes | null {
  if (!stakes || stakes.hidden) return null;
  const clock = itemInUuid(stakes.tick.clock);
  const tick = clock && clockAt(clock, known) ? stakes.tick : NO_STAKES.tick;
  const on = stakes.fact.on
    .map((uuid) => (uuid === HOLDER ? stakes.holder : uuid))
    .filter((uuid) => known(uuid));
  const fact = on.length || !stakes.fact.on.length ? { ...stakes.fact, on } : NO_STAKES.fact;
  return { ...stakes, tick, fact, holder: known(stakes.holder) ? stakes.holder : "" };
}

function saveAsSeen(save: Save, viewer: Viewer, known: FindActor): Save {
  const terms = {
    entries: save.entries.map((it, index) => entryAsSeen(it, index, viewer)),
    dropped: save.dropped.map((it, index) => entryAsSeen(it, index, viewer)),
    stakes: stakesAsSeen(save.stakes, known),
    place: known(save.place) ? save.place : "",
    waived: [],
  };
  // T2: the dice of a contest are shown only when both sides have rolled.
  if (save.status === "cast") return { ...save, ...terms, dice: [1, 1], added: 0, heldRolls: [] };
  if (save.status !== "settled" || !save.settledBy) return { ...save, ...terms };
  const { holder, item: id, secret: wasSecret } = save.settledBy;
  const because = isWithheld({ holder, id, wasSecret }, viewer) ? viewer.standIns.fact : save.because;
  return { ...save, ...terms, because, settledBy: null };
}

function isTickWithheld({ tick }: Declaration, viewer: Viewer): boolean {
  return (
    tick !== null && isWithheld({ holder: tick.holder.uuid, id: tick.id, wasSecret: tick.secret }, viewer)
  );
}

/** `secrets` are the traces whose Items have been made secret. Whatever happens to someone unseen is left out. */
function declarationAsSeen(declaration: Declaration, secrets: readonly Trace[], viewer: Viewer): Declaration {
  const { harm, fact, gear, tick } = declaration;
  const { standIns } = viewer;
  const isSecretNow = (type: Trace["type"]) => secrets.some((it) => it.type === type);
  const on = fact?.on.filter((it) => !isUnknown(it, viewer)) ?? [];
  return {
    ...declaration,
    harm: harm && isSecretNow("harm") ? { ...harm, name: standIns.other } : harm,
    fact: fact && on.length ? { ...fact, on, name: isSecretNow("fact") ? standIns.fact : fact.name } : null,
    gear: gear.filter(({ holder }) => !isUnknown(holder, viewer)),
    tick: isTickWithheld(declaration, viewer) ? null : tick,
  };
}

function consequenceAsSeen(state: Consequence, viewer: Viewer, known: FindActor): Consequence {
  const { declared, softened, resist, traces, inPrivate, out } = state;
  // Whoever can see a private consequence is meant to read it, even though the Items that it adds are secret.
  const secrets = inPrivate
    ? []
    : traces.filter(({ holder, id }) => isWithheld({ holder: holder.uuid, id }, viewer));
  const isTold = ({ type, holder }: Trace) =>
    !isUnknown(holder, viewer) && !(type === "tick" && isTickWithheld(softened ?? declared, viewer));
  // The compiler cannot see that each status keeps the fields that it needs.
  return {
    ...state,
    declared: declarationAsSeen(declared, secrets, viewer),
    softened: softened && declarationAsSeen(softened, secrets, viewer),
    resist: resist && saveAsSeen(resist, viewer, known),
    traces: traces
      .filter(isTold)
      .map((it) => (secrets.includes(it) ? { ...it, name: viewer.standIns.other } : it)),
    out: out.filter((it) => !isUnknown(it, viewer)),
    offer: "",
  } as Consequence;
}

function proposalAsSeen(state: Proposal, viewer: Viewer): Proposal {
  const { learner, save, name, replaces } = state;
  const nameOf = (id: string, stored: string) =>
    isWithheld({ holder: learner.uuid, id }, viewer) ? viewer.standIns.fact : stored;
  return {
    ...state,
    name: nameOf(derivedId(save, "learned"), name),
    replaces: replaces && { ...replaces, name: nameOf(replaces.id, replaces.name) },
    hindered: [],
  };
}

function restAsSeen(state: Rest, viewer: Viewer): Rest {
  const rested = state.rested.map((character) => {
    const isTold = ({ id, secret }: Mending) =>
      !isWithheld({ holder: character.uuid, id, wasSecret: secret }, viewer);
    return { ...character, mendings: character.mendings.filter(isTold).map((it) => ({ ...it, source: "" })) };
  });
  return { ...state, rested };
}

function newsAsSeen(state: News, viewer: Viewer): News {
  const isSecretNow = ({ holder, item: id }: Tiding) =>
    holder && id && isWithheld({ holder: holder.uuid, id }, viewer);
  return {
    ...state,
    tidings: state.tidings.map((it) => (isSecretNow(it) ? { ...it, name: viewer.standIns.other } : it)),
  };
}

function withoutSecrets(card: Card, viewer: Viewer, known: FindActor): Card {
  switch (card.type) {
    case "save":
      return { ...card, state: saveAsSeen(card.state, viewer, known) };
    case "consequence":
      return { ...card, state: consequenceAsSeen(card.state, viewer, known) };
    case "proposal":
      return { ...card, state: proposalAsSeen(card.state, viewer) };
    case "rest":
      return { ...card, state: restAsSeen(card.state, viewer) };
    case "news":
      return { ...card, state: newsAsSeen(card.state, viewer) };
    case "scene":
      return {
        ...card,
        state: { ...card.state, cast: card.state.cast.filter((it) => !isUnknown(it, viewer)) },
      };
    case "clock": {
      const { holder, item: id, name } = card.state;
      const isNamed = !isWithheld({ holder: holder.uuid, id }, viewer);
      return { ...card, state: { ...card.state, name: isNamed ? name : viewer.standIns.other } };
    }
  }
}

/** `known` finds an actor as this reader knows it. */
export function cardAsSeen<C extends Card>(card: C, viewer: Viewer, known: FindActor): C {
  const allowed = viewer.snapshot.sender.isGM ? card : withoutSecrets(card, viewer, known);
  // The cast is needed because the compiler cannot see that a card keeps its type.
  return withKnownNames(allowed, viewer) as C;
}
