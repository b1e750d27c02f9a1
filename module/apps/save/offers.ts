import { actorAt } from "../../foundry/system.ts";
import { signed, t } from "../../foundry/words.ts";
import { searchable } from "../../rules/names.ts";
import type { Save } from "../../rules/save/state.ts";
import { keyOf, mayInvoke, valueOf } from "../../rules/save/terms.ts";
import type { Holder, World } from "../../rules/world.ts";
import { ownCharacters, party, situationsInPlay } from "../../table/holders.ts";
import { harmTitle } from "../../table/titles.ts";

const ORDER = ["fact", "harm", "gear"];

/** The thrower, the targeted npcs, the situations in play, then the allies. */
export function holdersFor(save: Save, world: World): Holder[] {
  const others = [...situationsInPlay(), ...ownCharacters(), ...party()].map((actor) => actor.uuid);
  const uuids = new Set([save.thrower.uuid, ...save.foes.map((foe) => foe.uuid), ...others]);
  return [...uuids].flatMap((uuid) => world.holder(uuid) ?? []);
}

function rowsOf(holder: Holder, save: Save, world: World) {
  const distinct = new Map(
    holder.items.flatMap((item) =>
      item.type !== "skill" && mayInvoke(item, holder, save, world)
        ? [[keyOf(holder.uuid, item), item] as const]
        : [],
    ),
  );
  return [...distinct]
    .sort(([, a], [, b]) => ORDER.indexOf(a.type) - ORDER.indexOf(b.type))
    .map(([key, item]) => {
      const value = save.entries.find((entry) => entry.key === key)?.value;
      const isGear = item.type === "gear";
      return {
        ...{ key, isGear, id: item.id, actor: holder.uuid },
        name: item.type === "harm" ? harmTitle(item) : item.name,
        secret: item.type === "fact" && item.secret,
        broken: isGear && item.broken,
        off: isGear ? item.broken && value === undefined : !save.factsCount,
        helps: value !== undefined && (isGear || value >= 0),
        hinders: value !== undefined && !isGear && value < 0,
        bonus: signed(valueOf(item, "bonus")),
        penalty: signed(valueOf(item, "penalty")),
      };
    });
}

/** What this user can invoke, by holder. Allies are folded away until they are wanted. */
export function offersFor(save: Save, world: World, filter: string, also: readonly string[] = []) {
  const words = searchable(filter).split(" ");
  const holders = new Set([...holdersFor(save, world), ...also.flatMap((uuid) => world.holder(uuid) ?? [])]);
  const groups = [...holders]
    .map((holder) => ({ holder, rows: rowsOf(holder, save, world) }))
    .filter((it) => it.rows.length);
  const shown = groups.map(({ holder, rows }) => ({
    uuid: holder.uuid,
    name: holder.name,
    img: actorAt(holder.uuid)?.img,
    open:
      Boolean(filter) ||
      holder.type !== "character" ||
      holder.uuid === save.thrower.uuid ||
      (holder.owned && !world.sender.isGM),
    rows: rows.filter((row) =>
      words.every((word) => searchable(`${holder.name} ${row.name}`).includes(word)),
    ),
  }));
  return {
    groups: shown.filter((group) => group.rows.length),
    count: groups.reduce((sum, group) => sum + group.rows.length, 0),
    empty: t(filter ? "FG.Save.NoMatch" : "FG.Save.NoFacts"),
  };
}
