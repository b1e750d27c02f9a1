// Implements keeper/ports.ts with Foundry's clock, socket and documents.
import { isNewerWorld, isReadOnly } from "../data/format.ts";
import { CardData } from "../data/message/card.ts";
import { MESSAGE_MODELS } from "../data/models.ts";
import { storedRolls } from "../dice/stored-rolls.ts";
import { confirmed, isInSync, isWriting } from "../foundry/connection.ts";
import {
  deleting,
  type FoundryOperation,
  hasBatches,
  modeOption,
  writeBatch,
  writeOne,
} from "../foundry/generation.ts";
import { logging } from "../foundry/notices.ts";
import { actorAt, newId, SYSTEM, tokenAt } from "../foundry/system.ts";
import { answersIn } from "../keeper/kept.ts";
import type { CardWrite, Operation, Peer, Ports, Store, Transport } from "../keeper/ports.ts";
import { ensure } from "../rules/basics/refusal.ts";
import { isUnseen } from "../rules/model/actors.ts";
import { type Card, saveOn, speakerOn } from "../rules/model/cards.ts";
import { linkedTo } from "../world/card-index.ts";
import { stepsOf, storedPlans } from "../world/plans.ts";
import { gmIds } from "../world/players.ts";
import { snapshotFor } from "../world/snapshot.ts";
import { summaryOf } from "../world/titles.ts";

export const CHANNEL = `system.${SYSTEM}`;

const peerOf = (user: User.Implementation): Peer => ({
  id: user.id ?? "",
  name: user.name,
  isGM: user.isGM,
  active: user.active,
  keeper: user.getFlag(SYSTEM, "keeper"),
  standIn: user.getFlag(SYSTEM, "standIn"),
});

const transport: Transport = {
  userId: () => game.user.id,
  users: () => game.users.map(peerOf),
  activeGM: () => game.users.activeGM?.id ?? undefined,
  isInSync,
  emit: (packet) => void game.socket?.emit(CHANNEL, packet),
};

function messageData({ card, events, rolls }: CardWrite, seen: readonly string[]): object {
  const save = saveOn(card);
  const earlierRolls = () => game.messages.get(card.id)?.rolls.map((roll) => JSON.stringify(roll));
  return {
    // An update merges objects, so every field is given, also those that this status does not use.
    system: MESSAGE_MODELS[card.type].cleanData(foundry.utils.deepClone({ ...card.state, events, seen })),
    content: summaryOf(card),
    ...(save?.status === "rolled" && { rolls: storedRolls(save, rolls ?? earlierRolls()) }),
  };
}

function speakerOf(card: Card): object {
  const speaker = speakerOn(card);
  if (!speaker) return { alias: game.user.name };
  const actor = actorAt(speaker.uuid);
  // A hidden speaker's actor is left out, because a module could show its portrait.
  const isShown = actor && !isUnseen(speaker);
  return { ...(isShown && ChatMessage.implementation.getSpeaker({ actor })), alias: speaker.name };
}

function inFoundryTerms({ parent, ...operation }: Operation): FoundryOperation {
  const place = parent && { parent: foundry.utils.fromUuidSync(parent) };
  if (operation.action !== "create") return { ...operation, ...place };
  const { mode, ...creating } = operation;
  return { ...creating, ...place, keepId: true, ...(mode && modeOption(mode)) };
}

/** Waits for the requests and only logs a failure, since Foundry itself tells the user why a write failed. */
const answered = async (...requests: Promise<unknown>[]) =>
  void (await confirmed(Promise.all(requests.map((it) => it.catch(logging("A write failed."))))));

export const keptBy = (user: User.Implementation) => answersIn(user.getFlag(SYSTEM, "kept"), user.id ?? "");

/** Merges these changes into a user's kept answers. Resolves to whether Foundry stored them. */
export async function writeKept(user: string, kept: Record<string, unknown>): Promise<boolean> {
  const changes: object = { flags: { [SYSTEM]: { kept } } };
  return Boolean(await game.users.get(user)?.update(changes));
}

const store: Store = {
  actor(uuid) {
    const actor = actorAt(uuid);
    const items =
      actor?.items.map(({ id, sort, _source }) => ({ _id: id ?? "", sort, system: _source.system })) ?? [];
    return actor && { type: actor.type, system: actor._source.system, items };
  },
  message(id) {
    const message = game.messages.get(id);
    if (!message) return undefined;
    return {
      whisper: message.whisper as string[],
      seen: message.system instanceof CardData ? message.system.seen : [],
    };
  },
  token: tokenAt,
  hasFollowers: (card) => linkedTo(card).length > 0,
  gmIds,
  snapshot: (user, commandId) => snapshotFor(game.users.get(user, { strict: true }), commandId),
  format() {
    if (!isReadOnly()) return "current";
    return isNewerWorld() ? "newer" : "older";
  },
  plans: storedPlans,
  keptAnswers: () => game.users.map(keptBy).flat(),
  stepsOf,
  ensureMayStorePlans: () => ensure(game.user.can("SETTINGS_MODIFY"), "cannotKeep", { name: game.user.name }),
  messageData,
  speakerOf,
  wallClock: () => Date.now(),
  deleting,
  hasBatches,
  write(operations, how) {
    const all = operations.map(inFoundryTerms);
    const isBatch = how === "batch" && hasBatches() && all.length > 1;
    return isBatch ? answered(writeBatch(all)) : answered(...all.map(writeOne));
  },
  writePlans: (plans) => answered(game.settings.set(SYSTEM, "journal", plans)),
  writeElectionFlags: (flags) => answered(game.user.update({ flags: { [SYSTEM]: flags } })),
  settleKept({ id, user }, { refusal }) {
    const kept = refusal ? { [id]: { refusal } } : deleting([id]);
    return answered(writeKept(user, kept));
  },
  isWriting,
};

export const PORTS: Ports = { now: () => game.time.serverTime, transport, store, newId };
