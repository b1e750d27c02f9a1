// The Table's Campaign section: the open threads and the standing things.
import { settleThread } from "../../commands/threads.ts";
import { rowOf } from "./rows.ts";
import { addLooseThread, revealThread } from "../../commands/threads.ts";
import { plural } from "../../foundry/words.ts";
import { ensure } from "../../rules/basics/refusal.ts";
import { isStandingThing } from "../../rules/stage/places.ts";
import { guarded } from "../../ui/controls.ts";
import { sendingDrafts } from "../../ui/drafts.ts";
import { openThreads } from "../../world/threads.ts";
import type { Viewing } from "./rows.ts";

/** Undefined while the world has neither, so that a table that makes none never sees it. */
export function campaignView(viewing: Viewing) {
  const { seen, unfolded } = viewing;
  const standing = seen.actorsAtTable().filter(isStandingThing);
  const threads = openThreads(seen);
  if (!standing.length && !threads.length) return undefined;
  const count = threads.length ? [plural("FG.Thread.Count", threads.length)] : [];
  return {
    names: [...count, ...standing.map(({ name }) => name)].join(", "),
    threads: unfolded.campaign && threads,
    rows: unfolded.campaign && standing.map((it) => rowOf(it, viewing)),
  };
}

function threadAt(control: HTMLElement): Item.Implementation {
  const item = foundry.utils.fromUuidSync(
    control.closest<HTMLElement>("[data-thread]")?.dataset.thread ?? "",
  );
  ensure(item instanceof Item, "itemGone");
  return item;
}

function addThread(button: HTMLElement): Promise<void> {
  const field = button.closest("form")?.querySelector("input");
  ensure(field, "needsName");
  const { value } = field;
  return sendingDrafts([field], () => addLooseThread(value));
}

export const CAMPAIGN_ACTIONS = {
  addThread: guarded((_event, button) => addThread(button)),
  settleThread: guarded((_event, button) => settleThread(threadAt(button))),
  revealThread: guarded((_event, button) => revealThread(threadAt(button))),
};
