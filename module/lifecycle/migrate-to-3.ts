// The part of the migration to format 3 that needs the whole world, and so is run once, by the keeper. It is
// idempotent: a write that has been made already is skipped.
import type { Chronicled } from "../chronicle/pages.ts";
import { type Chronicled02, untoldBy02 } from "../data/migrations/chronicle-of-2.ts";
import { withResistsNoted } from "../data/migrations/format-3.ts";
import { actorAt, SYSTEM } from "../foundry/system.ts";
import { derivedId } from "../rules/basics/derived-id.ts";
import { isCopy, itemsOfType, type PlainActor } from "../rules/model/actors.ts";
import type { Card } from "../rules/model/cards.ts";
import type { Trace } from "../rules/model/consequence.ts";
import type { Claim } from "../rules/model/items.ts";
import type { Snapshot } from "../rules/model/snapshot.ts";
import { reasonCalled } from "../rules/save/rulings.ts";
import { copyNumbered, fingerprintOf } from "../rules/scene/copies.ts";
import { trustedCard } from "../world/cards.ts";
import { chronicle, chronicled, enter } from "../world/chronicle.ts";
import { cardsWrittenBy, unfinishedPlan } from "../world/plans.ts";
import { noteSecrecy } from "../world/secrets.ts";
import { snapshotFor } from "../world/snapshot.ts";
import { migrating, type MigrationWrite, type Stages } from "./migration-writes.ts";

const itemAt = (holder: string, id: string) => actorAt(holder)?.items.get(id);

/**
 * Adds a landed consequence's claim to an Item that it affected. Before format 3 Harm had no claims, and in format 1 no
 * Item had. Where a later consequence added a claim, the earlier one is a claim with no card, which is filled in.
 */
function claiming(card: string, { type, holder, id }: Trace, snapshot: Snapshot): MigrationWrite[] {
  const item = snapshot.actor(holder.uuid)?.items.find((it) => it.id === id);
  if (!item || !("claims" in item) || item.claims.some((it) => it.card === card)) return [];
  const isItsDoing = item.type === "gear" ? item.broken : id === derivedId(card, holder.uuid, type);
  const own = (claim: Claim) => (claim.card ? claim : { ...claim, card });
  const claims = item.claims.length
    ? item.claims.map(own)
    : [{ card, lasting: item.type !== "fact" || item.lasting }];
  const changes = isItsDoing && claims.some((it) => it.card === card);
  return changes ? migrating(itemAt(holder.uuid, id), { system: { claims } }) : [];
}

function writesForCard({ id, type, state }: Card, snapshot: Snapshot): MigrationWrite[] {
  if (type === "consequence" && state.status === "landed")
    return state.traces.flatMap((trace) => (trace.undoing ? [] : claiming(id, trace, snapshot)));
  if (type !== "save" || state.status !== "settled" || state.settledBy) return [];
  const settledBy = reasonCalled(state.because, state, snapshot);
  return settledBy ? migrating(game.messages.get(id), { system: { settledBy } }) : [];
}

function writesForActor(plain: PlainActor, snapshot: Snapshot): MigrationWrite[] {
  const actor = actorAt(plain.uuid);
  const writes: MigrationWrite[] = [];
  // A copy is untouched only if it matches a new copy. Format 2 gave copies the name that the players knew.
  const original = isCopy(plain) && snapshot.actor(plain.original);
  if (original && !plain.stage.fingerprint) {
    const fingerprint = fingerprintOf(
      copyNumbered({ ...original, ownName: original.face.name }, original, plain.stage.number),
    );
    writes.push(...migrating(actor, { system: { fingerprint } }));
  }
  // A Duplicate kept its original's prototype token name, which format 3 would show to the players as its name.
  const source = actorAt(actor?._stats.duplicateSource ?? "");
  if (actor && source?.name === actor.prototypeToken.name && source.name !== actor.name)
    writes.push(...migrating(actor, { prototypeToken: { name: actor.name } }));
  // An undone rest left the Harm that it had healed in the character's story.
  const back = itemsOfType(plain, "harm").filter(({ id }) => plain.healed[id]);
  const healed = Object.fromEntries(back.map(({ id }) => [id, null]));
  if (back.length) writes.push(...migrating(actor, { system: { healed } }));
  // Repeats what data/migrations/format-3.ts does to a situation's Facts, for Facts that only its tokens hold.
  for (const token of plain.type === "situation" ? plain.tokenActors.map(snapshot.actor) : []) {
    const typed = itemsOfType(token, "fact").filter(
      (it) => !it.lasting && !it.claims.length && !token?.inherits(it.id),
    );
    for (const { id } of typed)
      writes.push(...migrating(itemAt(token?.uuid ?? "", id), { system: { lasting: true } }));
  }
  return writes;
}

/** Makes entries of what release 0.2 had decided to tell, and had not yet edited into a page. */
async function upgradeChronicle(): Promise<void> {
  const before = chronicled();
  if (!("kept" in before)) return;
  const isMade = ({ id, page }: { id: string; page: string }) =>
    chronicle()?.pages.get(page)?.getFlag(SYSTEM, "edits")?.includes(id) === true;
  await enter(untoldBy02(before as Chronicled02, isMade));
  const { since, open, stories } = before as Chronicled02;
  await game.settings.set(SYSTEM, "chronicled", { since, open, stories } as Chronicled);
}

const cardsInLog = () => game.messages.contents.flatMap((it) => trustedCard(it) ?? []);

export const FORMAT_3_STAGES: Stages = [
  () => {
    const snapshot = snapshotFor();
    return cardsInLog().flatMap((it) => writesForCard(it, snapshot));
  },
  () => {
    const plan = unfinishedPlan();
    const cards = [...cardsInLog(), ...(plan ? cardsWrittenBy(plan) : [])];
    return snapshotFor()
      .actorsAtTable()
      .flatMap((actor) => {
        const history = withResistsNoted(actor, cards);
        return history ? migrating(actorAt(actor.uuid), { system: { history } }) : [];
      });
  },
  () => {
    const snapshot = snapshotFor();
    return snapshot.allActors().flatMap((actor) => writesForActor(actor, snapshot));
  },
  () => [() => noteSecrecy(game.actors.contents.flatMap(({ items }) => items.contents)), upgradeChronicle],
];
