// S2: an old card may name an Item that has been made a secret since. The world keeps a list of those Items, so that
// deleting one does not bring its name back.
import { SYSTEM } from "../foundry/system.ts";
import { idIn } from "../rules/model/references.ts";

export const secretKey = (holder: string, item: string | null) => `${idIn(holder)} ${item}`;

export const madeSecret = () => game.settings.get(SYSTEM, "madeSecret");

const isKeptSecretNow = ({ system }: Item.Implementation) =>
  "secret" in system && system.secret === true && !system.hiddenAgain;

const turns = new foundry.utils.Semaphore(1);

/** Adds these Items to the list of secrets, or removes those that are no longer secret. Only a GM can write the list. */
export const noteSecrecy = (items: readonly Item.Implementation[]) =>
  turns.add(async () => {
    const before = madeSecret();
    const keys = new Set(Object.keys(before));
    for (const item of items)
      keys[isKeptSecretNow(item) ? "add" : "delete"](secretKey(item.parent?.uuid ?? "", item.id));
    const after = Object.fromEntries([...keys].map((key) => [key, true as const]));
    if (JSON.stringify(after) !== JSON.stringify(before))
      await game.settings.set(SYSTEM, "madeSecret", after);
  });
