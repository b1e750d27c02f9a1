import { demoWorld } from "../../../tools/demo-world.ts";
import { named } from "../../../tools/packs/source.ts";
import { readActors } from "../../../tools/packs/actors.ts";

const threat = (name, system) => ({ name, type: "threat", system });
const withIds = (owner, items) =>
  items.map((item, index) => ({ ...item, _id: `fgItem${owner}${index}`.padEnd(16, "x") }));

/** Three players with 1 Grit each, no map, and a situation and an npc that are prepared and not in play. */
export function heistWorld() {
  const world = demoWorld();
  const odile = { ...named(readActors(), "Odile"), ownership: { default: 0, fgUserPlayer0003: 3 } };
  const party = [...world.actors.slice(0, 2), odile].map((it) => ({
    ...it,
    system: { ...it.system, grit: 1 },
  }));
  world.users[3].character = odile._id;
  const vault = [
    { name: "Echoing Hall", type: "fact" },
    { name: "Hidden Door", type: "fact", system: { secret: true } },
    { name: "Alarm", type: "clock", system: { pressure: true } },
    threat("A bell rings", {
      kind: "exposure",
      severity: "severe",
      resistWith: "Notice",
      tick: { clock: "Alarm" },
    }),
  ];
  const guard = [{ name: "Drowsy", type: "fact" }, threat("Cudgelled", { kind: "harm", harm: { level: 2 } })];
  const actors = [
    ...party,
    { _id: "fgActorVault0000", name: "The Vault", type: "situation", items: withIds("Vault", vault) },
    {
      _id: "fgActorGuard0000",
      name: "Guard",
      type: "npc",
      system: { modifier: 1, outAt: 2 },
      items: withIds("Guard", guard),
    },
  ];
  return { ...world, actors, scenes: [] };
}

/** Drops a document on a part of the page, as a drag from a directory or a sheet would. */
export const drop = (locator, type, uuid) =>
  locator.evaluate(
    (target, data) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.setData("text/plain", JSON.stringify(data));
      target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    { type, uuid },
  );

export const VAULT = "Actor.fgActorVault0000";
export const GUARD = "Actor.fgActorGuard0000";
export const BELL = `${VAULT}.Item.fgItemVault3xxxx`;
export const CUDGEL = `${GUARD}.Item.fgItemGuard1xxxx`;

/** The card of the latest call, and the ids of its Saves. */
export async function latestCall(seat) {
  const ids = await seat.run(() => {
    const last = game.messages.contents.findLast((it) => it.type === "save");
    const { group } = last.system;
    return game.messages
      .filter((it) => it === last || (group && it.system.group === group))
      .map(({ id }) => id);
  });
  return { card: seat.cardWithId(ids[0]), ids };
}

/** The height of a card's whole message in the log. */
export const heightOf = ({ root }) => root.evaluate((card) => card.closest(".chat-message").offsetHeight);
