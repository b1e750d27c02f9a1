import { ThreatData } from "../data/item/models.ts";
import { actorAt } from "../foundry/system.ts";
import { isSameName } from "../rules/basics/names.ts";
import { ensure } from "../rules/basics/refusal.ts";
import { declarationFrom } from "../rules/consequence/threats.ts";
import { ensureHarmLevel } from "../rules/model/effects/harm.ts";
import { NO_STAKES, type Stakes } from "../rules/model/threat.ts";
import { threatsAtHand } from "../rules/stage/threats.ts";
import type { TypedSave } from "../text/chat-line.ts";
import { readConsequence, type TypedConsequence } from "../text/consequence.ts";
import { allCalled, findByName } from "../text/finding.ts";
import { ensureNoSecret } from "../text/marks.ts";
import { formerNamesOf } from "./former-names.ts";
import { snapshotFor } from "./snapshot.ts";

/** X3: a Save or a declaration carries its own copy of the threat. */
export function stakesOf(item: unknown): Stakes {
  const system: unknown = item instanceof Item && item.system;
  ensure(item instanceof Item && system instanceof ThreatData, "notAThreat");
  return { ...system.threat, holder: item.parent?.uuid ?? "", hidden: false };
}

/** The tick that a line asks for, of the clock that a threat with that line would tick. Refuses an unknown clock. */
export function tickTyped(
  { clock, by = 0 }: Pick<TypedConsequence, "clock" | "by">,
  targets: readonly string[],
) {
  if (!clock) return undefined;
  const { tick } = declarationFrom({ ...NO_STAKES, tick: { clock, by } }, targets, snapshotFor());
  ensure(tick, "noClock", { name: clock });
  return tick;
}

/** X3: stakes for these throwers, from a line such as "They bar the door -> Thrown Out". */
export function stakesTyped(line: string, throwers: readonly string[]): Stakes {
  const typed = readConsequence(line);
  const { kind, severity = "", level, text: name, clock = "", by = 0 } = typed;
  ensureNoSecret(name);
  ensure(name, "needsName");
  if (level !== undefined) ensureHarmLevel(level);
  tickTyped(typed, throwers);
  return { ...NO_STAKES, name, kind, severity, harm: { level: level ?? 1, name: "" }, tick: { clock, by } };
}

/**
 * The stakes in a GM's command or link: the threat of that name, in the scene or else the whole world, or else the
 * words themselves. A player's line sets no stakes.
 */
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
  return allCalled(name, threats).length ? stakesOf(findByName(name, threats).item) : stakesTyped(name, []);
}
