// X10: writing, showing and settling a thread that is on nobody, which is an Item of the world.
import { visible } from "../rules/basics/typography.ts";
import { ensureSound, readItem } from "../text/items.ts";
import { leadingMarks } from "../text/marks.ts";
import { isLooseThreadSecret } from "../world/threads.ts";
import { ensureWritten } from "./item-edits.ts";
import { send } from "./sending.ts";

const FOR_EVERYONE = { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER };

export function addLooseThread(typed: string): Promise<void> {
  const line = visible(typed);
  const leading = leadingMarks(line);
  const { name, secret = false } = readItem(
    leading?.rest ?? line,
    { ...leading?.marks, type: "thread" },
    "thread",
  );
  ensureSound({ type: "thread", name });
  return ensureWritten(
    Item.implementation.create({ type: "thread", name, ownership: FOR_EVERYONE, system: { secret } }),
  );
}

export async function revealThread(item: Item.Implementation): Promise<void> {
  if (item.parent)
    return send({ action: "reveal", secret: { actor: item.parent.uuid, item: item.id ?? "" } });
  await ensureWritten(item.update({ ownership: FOR_EVERYONE, system: { secret: false } }, { diff: false }));
}

/** Settles any thread, and has a card tell of it. */
export async function settleThread(item: Item.Implementation): Promise<void> {
  const { parent, name } = item;
  const id = item.id ?? "";
  if (parent) return send({ action: "settleThread", thread: { actor: parent.uuid, item: id } });
  await ensureWritten(item.update({ system: { settled: true } }, { diff: false }));
  await send({ action: "tellOfSettled", item: id, name, secret: isLooseThreadSecret(item) });
}
