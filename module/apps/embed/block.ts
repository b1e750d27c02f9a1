// `@Embed` of an npc or a situation: its row from the Table, as this reader may see it, and kept up to date.
import { shownSnapshot } from "../../commands/shown.ts";
import { newElement } from "../../foundry/dom.ts";
import { openSheet, SYSTEM } from "../../foundry/system.ts";
import { render } from "../../foundry/templates.ts";
import { t } from "../../foundry/words.ts";
import { baseOf } from "../../rules/actors.ts";
import type { Optimistic } from "../../rules/optimistic.ts";
import { spotlight } from "../../rules/scene/spotlight.ts";
import { tickClock } from "../../ui/actions.ts";
import { attachActions, guarded } from "../../ui/controls.ts";
import { keepFocusNear } from "../../ui/focus.ts";
import { morph } from "../../ui/morph.ts";
import { isInPlay, plainActor } from "../../world/actors.ts";
import { onChange, type Change } from "../../world/changes.ts";
import { mayRead } from "../../world/chronicle.ts";
import { foesInScene } from "../../world/foes.ts";
import { bringIntoPlay } from "../table/dropping.ts";
import { callWithThreat, revealSecret } from "../table/item-actions.ts";
import { rowOf } from "../table/rows.ts";

const SELECTOR = ".fg-embed";

/** For each block that has its listeners: how to stop it from following changes. */
const following = new WeakMap<HTMLElement, () => void>();

function viewOf(actor: Actor.Implementation, hasLinks: boolean): object {
  const snapshot = optimisticOn(actor);
  // The Table shows an npc by its unlinked token, if it has one, and so does this.
  const holder =
    foesInScene("", snapshot).find(({ uuid }) => baseOf(uuid) === actor.uuid) ?? snapshot.actor(actor.uuid);
  const isKnown =
    actor.isOwner ||
    ((isInPlay(actor) || mayRead(actor)) && !holder?.hidden && (isInPlay(actor) || !holder?.isDisguised));
  if (!holder || !isKnown)
    return { instead: actor.isOwner ? t("FG.Refusal.actorGone") : t("FG.Embed.Unseen") };
  const row = rowOf(holder, {
    snapshot,
    save: null,
    places: [],
    turns: spotlight(snapshot),
    writingOn: new Set(),
    unfolded: {},
  });
  const isLive = !actor.pack;
  return {
    ...row,
    isGM: game.user.isGM && isLive,
    clocks: row.clocks.map((it) => ({ ...it, canTick: it.canTick && isLive })),
    threats: hasLinks && row.threats,
    inPlay: holder.inPlay,
    canBring: hasLinks && game.user.isGM && !holder.inPlay,
  };
}

/** A compendium's actor is not in the world's snapshot. */
function optimisticOn(actor: Actor.Implementation): Optimistic {
  const snapshot = shownSnapshot();
  return actor.pack
    ? {
        ...snapshot,
        actor: (uuid) => (uuid === actor.uuid ? plainActor(actor, game.user) : snapshot.actor(uuid)),
      }
    : snapshot;
}

/** `links=false` leaves out the threats and the button, for a page that has its own links to them. */
export async function renderEmbed(
  actor: Actor.Implementation,
  config: { links?: boolean },
): Promise<HTMLElement> {
  // Foundry's caption would give the name of an actor who is hidden or in disguise.
  Object.assign(config, { caption: false, cite: false });
  const hasLinks = config.links !== false;
  const element = newElement("div", {
    className: `${SYSTEM} fg-embed`,
    innerHTML: await render("apps/embed", viewOf(actor, hasLinks)),
  });
  element.dataset.links = String(hasLinks);
  return element;
}

export function attachEmbed(actor: Actor.Implementation, embed: HTMLElement): void {
  const root = embed.querySelector<HTMLElement>(SELECTOR);
  if (!root) return;
  const id = foundry.utils.randomID();
  const refresh = foundry.utils.debounce(async () => {
    const refocus = keepFocusNear(root.querySelector(":focus"));
    morph(root, await renderEmbed(actor, { links: root.dataset.links === "true" }), id);
    refocus();
  }, 0);
  const follows = (change: Change) =>
    "actor" in change
      ? baseOf(change.actor) === actor.uuid
      : "all" in change || "outbox" in change || "unveiled" in change;
  // An element that is moved is attached again, and one that is off the page stops following at the next change.
  following.get(root)?.();
  const stop = onChange((change) => (root.isConnected ? follows(change) && refresh() : stop()));
  if (!following.has(root))
    attachActions(root, root, {
      tickClock,
      reveal: revealSecret,
      callWith: callWithThreat,
      openActor: guarded(() => openSheet(actor)),
      bringIn: guarded(() => bringIntoPlay(actor.uuid)),
    });
  following.set(root, stop);
  refresh();
}
