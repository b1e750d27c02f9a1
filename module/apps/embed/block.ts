// `@Embed` of an npc or a situation: its row from the Table, as this reader may see it, and kept up to date.
import { seenNow } from "../../commands/shown.ts";
import { newElement } from "../../foundry/dom.ts";
import { openSheet, SYSTEM } from "../../foundry/system.ts";
import { render } from "../../foundry/templates.ts";
import { t } from "../../foundry/words.ts";
import type { PlainActor } from "../../rules/model/actors.ts";
import { baseOf } from "../../rules/model/references.ts";
import { spotlight } from "../../rules/scene/spotlight.ts";
import { tickClock } from "../../ui/actions.ts";
import { attachActions, guarded } from "../../ui/controls.ts";
import { LiveBlock } from "../../ui/live-block.ts";
import { concernsActor } from "../../world/changes.ts";
import type { Seen } from "../../world/seen.ts";
import { bringIntoPlay } from "../table/dropping.ts";
import { callWithThreat, revealSecret } from "../table/item-actions.ts";
import { rowOf } from "../table/rows.ts";

const SELECTOR = ".fg-embed";

const blocks = new WeakMap<HTMLElement, LiveBlock>();

/** The Table shows an npc by its unlinked tokens, if it has any, and this shows the first that the reader recognises. */
function shownAs(uuid: string, seen: Seen): PlainActor | undefined {
  const figures = seen.actorsOnMap().filter((it) => baseOf(it.uuid) === uuid);
  const known = [...figures.map((it) => it.uuid), uuid].flatMap((it) => seen.recognised(it) ?? []);
  const first = known.find(({ inPlay, canRead }) => inPlay || canRead);
  return first && seen.actor(first.uuid);
}

function viewOf(actor: Actor.Implementation, hasLinks: boolean): object {
  const seen = seenNow(actor);
  const holder = shownAs(actor.uuid, seen);
  if (!holder) return { instead: actor.isOwner ? t("FG.Refusal.actorGone") : t("FG.Embed.Unseen") };
  const row = rowOf(holder, {
    seen,
    save: null,
    places: [],
    turns: spotlight(seen),
    writingOn: new Set(),
    unfolded: {},
  });
  const isLive = !actor.pack;
  return {
    ...row,
    isGM: game.user.isGM && isLive,
    clocks: row.clocks.map((it) => ({ ...it, canTick: it.canTick && isLive })),
    ...(!hasLinks && { threats: [] }),
    inPlay: holder.inPlay,
    canBring: hasLinks && game.user.isGM && !holder.inPlay,
  };
}

const elementFor = async (view: object) =>
  newElement("div", { className: `${SYSTEM} fg-embed`, innerHTML: await render("apps/embed", view) });

/** `links=false` leaves out the threats and the button, for a page that has its own links to them. */
export async function renderEmbed(
  actor: Actor.Implementation,
  config: { links?: boolean },
): Promise<HTMLElement> {
  // Foundry's caption would give the name of an actor who is hidden or in disguise.
  Object.assign(config, { caption: false, cite: false });
  const hasLinks = config.links !== false;
  const element = await elementFor(viewOf(actor, hasLinks));
  element.dataset.links = String(hasLinks);
  return element;
}

function bringToLife(actor: Actor.Implementation, root: HTMLElement): LiveBlock {
  attachActions(root, root, {
    tickClock,
    reveal: revealSecret,
    callWith: callWithThreat,
    openActor: guarded(() => openSheet(actor)),
    bringIn: guarded(() => bringIntoPlay(actor.uuid)),
  });
  const block = new LiveBlock(root, {
    follows(change) {
      // Nothing tells an embed that it has left the page, so it finds that out here.
      if (!root.isConnected) block.stop();
      return root.isConnected && concernsActor(change, actor.uuid);
    },
    context: () => viewOf(actor, root.dataset.links === "true"),
    render: elementFor,
  });
  return block;
}

/** Foundry calls this when the embed is put on a page, and again whenever it is moved. */
export function attachEmbed(actor: Actor.Implementation, embed: HTMLElement): void {
  const root = embed.querySelector<HTMLElement>(SELECTOR);
  if (!root) return;
  const block = blocks.get(root) ?? bringToLife(actor, root);
  blocks.set(root, block);
  // It may have missed changes while it was off the page, or have been moved to another browser window.
  block.stop();
  block.start();
  block.checkWhenInSight();
}
