import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

/** Only a guard against hanging: nothing is asserted about how long a thing takes. */
const PATIENCE = 60_000;

/** Tries again until `check` stops throwing, and gives its result. A page that is reloading throws too. */
export async function eventually(check) {
  const end = Date.now() + PATIENCE;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
      await sleep(40);
    }
  }
}

export const until = (condition) => eventually(async () => assert.ok(await condition(), String(condition)));

function actorIn({ system, items }) {
  const typed = (type) => items.filter((item) => item.type === type);
  return {
    grit: system.grit ?? 0,
    history: (system.history ?? []).map(({ why, by }) => `${why} ${by}`),
    harm: typed("harm")
      .map((it) => `${it.system.level} ${it.name}`)
      .sort(),
    facts: typed("fact")
      .map((it) => it.name)
      .sort(),
    gear: typed("gear")
      .map((it) => it.name)
      .sort(),
    inPlay: system.inPlay ?? false,
    hidden: system.hidden ?? false,
    copyOf: system.copyOf ?? "",
    place: system.place ?? null,
    side: system.side ?? "foe",
    turns: system.turns?.length ?? 0,
    clocks: typed("clock")
      .map((it) => `${it.name} ${it.system.value ?? 0}${it.system.secret ? " secret" : ""}`)
      .sort(),
    threats: typed("threat")
      .map((it) => it.name)
      .sort(),
    threads: typed("thread")
      .map((it) => `${it.name}${it.system.settled ? " settled" : ""}`)
      .sort(),
    broken: typed("gear").flatMap((it) => (it.system.broken ? it.name : [])),
  };
}

function stateOf({ actors, messages, journal }) {
  const cards = messages.filter(({ type }) =>
    ["save", "consequence", "proposal", "clock", "scene", "rest", "news"].includes(type),
  );
  return {
    actors: Object.fromEntries(actors.map((actor) => [actor.name, actorIn(actor)])),
    cards: Object.fromEntries(
      cards.map(({ _id, type, system, whisper }) => [_id, { type, whisper, ...system }]),
    ),
    plan: journal?.plan?.id ?? null,
  };
}

export async function onServer(host) {
  const { actors, messages, settings } = await host.dump();
  const journal = JSON.parse(settings.find(({ key }) => key === "facts-and-grit.journal")?.value ?? "null");
  return stateOf({ actors, messages, journal });
}

export async function onClient(seat) {
  const held = await seat.run(() =>
    JSON.stringify({
      actors: game.ready && game.actors.map((actor) => actor.toObject()),
      messages: game.messages.map((message) => message.toObject()),
      journal: game.settings.get("facts-and-grit", "journal"),
    }),
  );
  return stateOf(JSON.parse(held));
}

/** Waits until no plan is unfinished and each of these clients holds what the server holds, and gives that. */
export function agreed(host, seats) {
  return eventually(async () => {
    const stored = await onServer(host);
    assert.equal(stored.plan, null, "a plan is unfinished");
    for (const held of await Promise.all(seats.map(onClient))) assert.deepEqual(held, stored);
    return stored;
  });
}
