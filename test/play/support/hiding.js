import { withApi } from "./scenes.js";

/** Puts an npc with one Fact on the scene, and resolves to its token's id and its actor's UUID. */
export function placeNpc(gm, { name, fact, token }) {
  return gm.run(
    async (given) => {
      const items = [{ name: given.fact, type: "fact" }];
      const actor = await Actor.create({
        name: given.name,
        type: "npc",
        system: { inPlay: true },
        img: `icons/svg/${given.name}.svg`,
        items,
      });
      const data = {
        name: given.name,
        actorId: actor.id,
        texture: { src: "icons/svg/cowled.svg" },
        ...given.token,
      };
      const [placed] = await game.scenes.active.createEmbeddedDocuments("Token", [data]);
      return { token: placed.id, uuid: placed.actor.uuid };
    },
    { name, fact, token },
  );
}

export const setRights = (gm, uuid, user, level) =>
  gm.run(
    ([at, name, to]) =>
      foundry.utils
        .fromUuidSync(at)
        .update({ ownership: { [game.users.getName(name).id]: to } })
        .then(() => null),
    [uuid, user, level],
  );

/** Calls for a Save from Elsie with the chat panel's window, and gives its card. */
export function callElsie(gm, attempt) {
  return gm.posting(async () => {
    await gm.panel("Save");
    const call = await gm.callWindow();
    await call.target("Elsie");
    await call.field("What is attempted").fill(attempt);
    await call.click("Call for a Save");
    await call.closed();
  });
}

export async function rollCard(seat, id, dice) {
  await seat.fixDice(dice);
  await withApi(seat, ({ api, message }, card) => api.rollSave(message(card)).then(() => null), id);
}

/** Resolves once each seat has all that the writer has written, and has drawn it. */
export async function caughtUp(writer, seats) {
  const stamp = String(Math.random());
  await writer.run((it) => game.user.setFlag("world", "stamp", it).then(() => null), stamp);
  for (const seat of seats) {
    await seat.until((it) => game.users.some((user) => user.getFlag("world", "stamp") === it), stamp);
    await seat.run(() => new Promise((drawn) => setTimeout(() => requestAnimationFrame(drawn), 50)));
  }
}
