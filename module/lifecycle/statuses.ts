// Tokens show the worst Harm that everyone may know of, and who is out. The keeper makes the effects follow the sheets,
// in the background, so no command waits for them and one that is missed is put right at the next change.
import { isKeeper } from "../commands/this-tab.ts";
import { isReadOnly } from "../data/format.ts";
import { isInSync } from "../foundry/connection.ts";
import { alwaysShownOnTokens } from "../foundry/generation.ts";
import { logging } from "../foundry/notices.ts";
import { actorAt, SYSTEM } from "../foundry/system.ts";
import { t } from "../foundry/words.ts";
import { HARM_LEVELS } from "../rules/basics/limits.ts";
import { isOut, itemsOfType } from "../rules/model/actors.ts";
import { onChange } from "../world/changes.ts";
import { isPlayed } from "../world/players.ts";
import { isAnyRolling } from "../world/rolling.ts";
import { plainActorOf } from "../world/snapshot.ts";
import { tokensOf } from "../world/tokens.ts";

const harmStatus = (level: number) => `fg-harm-${level}`;

/** Debounced by this many milliseconds, so that one command's writes update the icons once. */
const QUIET = 200;

const HARM_STATUSES = HARM_LEVELS.map((level) => ({
  id: harmStatus(level),
  name: `FG.Harm.Level.${level}`,
  img: `systems/${SYSTEM}/assets/icons/harm-${level}.svg`,
  hud: false,
}));

const OUT = { name: "FG.Sheet.Out", img: "icons/svg/skull.svg" };

export function registerStatuses(): void {
  for (const status of HARM_STATUSES) CONFIG.statusEffects.push({ ...status });
}

function statusesOf(actor: Actor.Implementation): string[] {
  const plain = plainActorOf(actor);
  if (!plain) return [];
  const worst = Math.max(0, ...itemsOfType(plain, "harm").map(({ level, secret }) => (secret ? 0 : level)));
  return [
    ...(worst ? [harmStatus(worst)] : []),
    ...(isOut(plain) ? [CONFIG.specialStatusEffects.DEFEATED] : []),
  ];
}

/** A module may have replaced Foundry's list of statuses, and left out ours or the one for the defeated. */
function effectFor(id: string) {
  const isIt = (status: { id: string }) => status.id === id;
  const { name = id, img } = CONFIG.statusEffects.find(isIt) ?? HARM_STATUSES.find(isIt) ?? OUT;
  const core = { overlay: id === CONFIG.specialStatusEffects.DEFEATED };
  return {
    name: t(name),
    img,
    statuses: [id],
    flags: { core, [SYSTEM]: { follows: id } },
    ...alwaysShownOnTokens(),
  };
}

/** The status for which the system made this effect. One that a person put on a token has none, and is left alone. */
const followed = (effect: ActiveEffect.Implementation) =>
  foundry.utils.getProperty(effect, `flags.${SYSTEM}.follows`);

async function follow(actor: Actor.Implementation): Promise<void> {
  const hasToken = actor.isToken || tokensOf(actor).some(({ actorLink }) => actorLink);
  const missing = new Set<unknown>(hasToken ? statusesOf(actor) : []);
  const stale = actor.effects.filter((it) => followed(it) !== undefined && !missing.delete(followed(it)));
  if (stale.length)
    await actor.deleteEmbeddedDocuments(
      "ActiveEffect",
      stale.map(({ id }) => id ?? ""),
    );
  if (missing.size)
    await actor.createEmbeddedDocuments(
      "ActiveEffect",
      [...missing].map((id) => effectFor(String(id))) as never[],
    );
}

const turns = new foundry.utils.Semaphore(1);
const due = new Set<string>();

/** An unlinked token inherits its actor's effects, so it comes after that actor. */
async function followDue(): Promise<void> {
  if (!isKeeper() || isReadOnly() || !isInSync()) return due.clear();
  if (isAnyRolling()) return;
  for (const uuid of due) {
    due.delete(uuid);
    const actor = actorAt(uuid);
    if (!actor) continue;
    await follow(actor).catch(logging("A token's icons could not be changed."));
    if (!actor.isToken)
      for (const token of tokensOf(actor)) if (!token.actorLink && token.actor) due.add(token.actor.uuid);
  }
}

const followSoon = foundry.utils.debounce(() => void turns.add(followDue), QUIET);

function note(uuids: readonly string[]): void {
  for (const uuid of uuids) due.add(uuid);
  if (due.size) followSoon();
}

const onActiveMap = () => game.scenes.active?.tokens.contents.flatMap(({ actor }) => actor?.uuid ?? []) ?? [];

/** For a new keeper: the players may have changed their own actors while there was none. */
export const catchUpStatuses = () =>
  note([...onActiveMap(), ...game.actors.filter(isPlayed).map(({ uuid }) => uuid)]);

export function keepStatuses(): void {
  onChange((change) => {
    if ("actor" in change && !change.unstored) note([change.actor]);
    else note("all" in change ? onActiveMap() : []);
  });
}
