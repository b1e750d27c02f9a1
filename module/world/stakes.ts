import { ThreatData } from "../data/item/models.ts";
import { actorAt } from "../foundry/system.ts";
import { isSameName } from "../rules/basics/names.ts";
import { ensure } from "../rules/basics/refusal.ts";
import type { Stakes } from "../rules/model/threat.ts";
import { threatsAtHand } from "../rules/stage/threats.ts";
import type { TypedSave } from "../text/chat-line.ts";
import { findByName } from "../text/finding.ts";
import { formerNamesOf } from "./former-names.ts";
import { snapshotFor } from "./snapshot.ts";

/** X3: a Save or a declaration carries its own copy of the threat. */
export function stakesOf(item: unknown): Stakes {
  const system: unknown = item instanceof Item && item.system;
  ensure(item instanceof Item && system instanceof ThreatData, "notAThreat");
  return { ...system.threat, holder: item.parent?.uuid ?? "", hidden: false };
}

/** The threat that a GM's typed line names, from the scene or else the whole world. A player's line sets no stakes. */
export function stakesIn(
  { stakes: name }: Pick<TypedSave, "stakes">,
  foes: readonly string[],
): Stakes | undefined {
  if (!name || !game.user.isGM) return undefined;
  const atHand = threatsAtHand(foes, [], snapshotFor()).flatMap(
    ({ holder, id }) => actorAt(holder)?.items.get(id) ?? [],
  );
  // A threat that is at hand, named in full or by a link's UUID, needs no search of the world.
  const here = atHand.find((it) => it.uuid === name || isSameName(it.name, name));
  if (here) return stakesOf(here);
  const items = [...atHand, ...game.actors.contents.flatMap((actor) => actor.items.contents), ...game.items];
  const threats = items
    .filter(({ type }) => type === "threat")
    .map((item) => ({ item, name: item.name, uuid: item.uuid, aliases: formerNamesOf(item) }));
  return stakesOf(findByName(name, threats).item);
}
