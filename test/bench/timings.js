// Each time is taken inside the pages, on the clock that they share, so that driving the browser is not counted.
import { rollFor, withApi } from "../play/support/scenes.js";

const REST = 150;
const rest = () => new Promise((resolve) => setTimeout(resolve, REST));

const installClock = (seat) =>
  seat.run(() => void (globalThis.now = () => performance.timeOrigin + performance.now()));

/**
 * Starts the clock when `control` gets its event, and stops it when the last of the `watchers` has seen what
 * `watch` waits for. The event is fired by a timer, so the browser is not being driven while the clock runs.
 */
async function timed(table, watchers, watch, control, event) {
  await Promise.all(
    watchers.map((seat) => seat.run(`void (globalThis.seen = new Promise(${watch}).then(now))`)),
  );
  await rest();
  table.host.wire.log.length = 0;
  await control.evaluate(
    (element, [init, delay]) => {
      const given = { bubbles: true, cancelable: true, ...init };
      setTimeout(() => {
        globalThis.started = globalThis.now();
        element.dispatchEvent(
          init.key ? new KeyboardEvent("keydown", given) : new MouseEvent("click", given),
        );
      }, delay);
    },
    [event, REST / 2],
  );
  await rest();
  await rest();
  const ends = await Promise.all(watchers.map((seat) => seat.run(() => globalThis.seen)));
  const start = await control.page().evaluate(() => globalThis.started);
  return {
    time: Math.max(...ends) - start,
    writes: table.host.wire.log.filter((it) => it.kind === "write" && it.documentName !== "ActiveEffect")
      .length,
  };
}

function rollDrawn(done) {
  const log = document.querySelector("#chat .chat-log");
  const last = log.lastElementChild;
  const observer = new MutationObserver(() => {
    if (log.lastElementChild === last || !log.lastElementChild.querySelector(".dice-roll, .fg-result"))
      return;
    observer.disconnect();
    done();
  });
  observer.observe(log, { childList: true });
}

function harmAndGritHeld(done) {
  const elsie = game.actors.get("fgActorElsie0000");
  const { grit } = elsie.system;
  const hooks = ["createItem", "updateActor"].map((hook) => [hook, Hooks.on(hook, check)]);
  function check() {
    if (elsie.system.grit !== grit + 1 || !elsie.items.getName("Broken Ribs")) return;
    for (const [hook, id] of hooks) Hooks.off(hook, id);
    done();
  }
}

/** Seats a GM and two players, the first with their sheet open, and gives the three things to time. */
export async function timingsAt(table) {
  const seats = [];
  for (const name of ["Gamemaster", "Player 1", "Player 2"]) seats.push(await table.join(name));
  await Promise.all(seats.map(installClock));
  const [gm, player, other] = seats;
  const sheet = await player.sheet("Elsie");
  return {
    async roll() {
      await player.chatInput().fill("/roll 2d6");
      return timed(table, [other], rollDrawn, player.chatInput(), { key: "Enter" });
    },
    quickThrow: () => timed(table, [other], rollDrawn, sheet.button("Exert"), { shiftKey: true }),
    async accept() {
      const save = gm.cardWithId(await rollFor(player, [1, 2]));
      const card = await player.sees(await gm.posting(() => save.declare("2 Broken Ribs")));
      const taken = await timed(table, seats, harmAndGritHeld, card.button("Accept (+1 Grit)"), {});
      await withApi(gm, ({ elsie, own }) =>
        own(elsie, "Broken Ribs")
          .delete()
          .then(() => null),
      );
      return taken;
    },
  };
}

/** From the call to the first frame after the sheet is laid out. */
export async function openSheet(seat, name) {
  await rest();
  return seat.run(async (actor) => {
    const { sheet } = game.actors.getName(actor);
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    await sheet.render({ force: true });
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const time = performance.now() - start;
    await sheet.close({ animate: false });
    return { time };
  }, name);
}
