// With Dice So Nice, a Result would show on cards, sheets and the Table while its dice still roll. So its card is
// rendered as unrolled until they stop. Only rendering waits for the dice: rules and writes do not.
import { CardData } from "../data/message/card.ts";
import { hooks } from "../foundry/hooks.ts";
import { actorAt, pause } from "../foundry/system.ts";
import type { PlainActor } from "../rules/model/actors.ts";
import { type Card, saveOn, whileRolling } from "../rules/model/cards.ts";
import { withoutEffectsOf } from "../rules/model/effects/untold.ts";
import { unverifiedCard } from "./cards.ts";
import { announce } from "./changes.ts";
import { plays } from "./players.ts";
import type { Seen } from "./seen.ts";

/** How long to wait for dice that never stop. A throw by hand takes its time. */
const LONGEST_ROLL = 60_000;

interface DiceSoNice {
  waitFor3DAnimationByMessageID(id: string): Promise<unknown>;
}

const rolling = new Set<string>();

export const isRolling = (id: string) => rolling.has(id);

export const isAnyRolling = () => rolling.size > 0;

const diceSoNice = () => (game as { dice3d?: DiceSoNice }).dice3d;

/** Whether the table has set Dice So Nice to show cards without waiting for their dice. */
function showsAtOnce(): boolean {
  const [scope, key] = ["dice-so-nice", "immediatelyDisplayChatMessages"];
  // The types know only the settings of Foundry and of this system.
  const settings = game.settings as {
    settings: Map<string, unknown>;
    get(scope: string, key: string): unknown;
  };
  return settings.settings.has(`${scope}.${key}`) && settings.get(scope, key) === true;
}

async function hideWhileRolling(message: ChatMessage.Implementation, dice3d: DiceSoNice): Promise<void> {
  if (showsAtOnce()) return;
  const id = message.id ?? "";
  rolling.add(id);
  // Dice So Nice's listener runs after this one, and marks the message if it has dice to show. In some of its releases,
  // waiting for an unmarked message never ends.
  await pause(0);
  if (Reflect.get(message, "_dice3danimating"))
    await Promise.race([dice3d.waitFor3DAnimationByMessageID(id), pause(LONGEST_ROLL)]);
  rolling.delete(id);
  const card = unverifiedCard(message);
  if (card && game.messages.has(id)) announce({ card, deleted: false, unveiled: true });
}

/** The keeper is the author of a called Save and of a Resist, but their dice are the thrower's player's. */
function lendDice(id: string, context: { user?: User.Implementation }): void {
  const message = game.messages.get(id);
  const card = message?.author?.isGM ? unverifiedCard(message) : undefined;
  const thrower = card && actorAt(saveOn(card)?.thrower.uuid ?? "");
  const players = thrower ? game.users.filter((it) => it.active && !it.isGM && plays(it, thrower)) : [];
  context.user = players.find(({ character }) => character === thrower) ?? players[0] ?? context.user;
}

export function watchRollingDice(): void {
  Hooks.on("createChatMessage", (message) => {
    const dice3d = diceSoNice();
    if (dice3d && message.isRoll && message.system instanceof CardData)
      void hideWhileRolling(message, dice3d);
  });
  Hooks.on("updateChatMessage", (message, changed) => {
    const [dice3d, { system }] = [diceSoNice(), message];
    if (!("rolls" in changed) || !(system instanceof CardData)) return;
    if (!system.events.some((event) => event === "saveRolled" || event === "resistRolled")) return;
    if (dice3d) void hideWhileRolling(message, dice3d);
    // Foundry makes the sound of dice only for a new message.
    else if (message.isContentVisible)
      void foundry.audio.AudioHelper.play({ src: CONFIG.sounds.dice, channel: "interface" }, false);
  });
  hooks.on("diceSoNiceRollStart", lendDice);
}

/** Hides the Result, and what came of it, on each card whose dice are still rolling. */
export function withRollingDice(seen: Seen): Seen {
  if (!diceSoNice() || showsAtOnce()) return seen;
  // On 13 a failed Resist's Harm can be stored before its card has the dice.
  const isUntold = (id: string) => rolling.has(id) || seen.card(id)?.state.status === "resisting";
  const before = (actor: PlainActor) => withoutEffectsOf(actor, isUntold);
  const shown = (card: Card) => (rolling.has(card.id) ? whileRolling(card) : card);
  return {
    ...seen,
    actor(uuid) {
      const actor = seen.actor(uuid);
      return actor && before(actor);
    },
    actorsAtTable: () => seen.actorsAtTable().map(before),
    actorsInPlay: () => seen.actorsInPlay().map(before),
    actorsOnMap: () => seen.actorsOnMap().map(before),
    latest: (count) => seen.latest(count).map(shown),
    card(id) {
      const card = seen.card(id);
      return card && shown(card);
    },
    followers: (id) => seen.followers(id).map(shown),
    waiting: () => seen.waiting().filter(({ id }) => !rolling.has(id)),
    forGMToAnswer: (latest) => seen.forGMToAnswer(latest).filter(({ id }) => !rolling.has(id)),
  };
}
