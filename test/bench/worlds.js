import { readFileSync } from "node:fs";
import { NOTHING_CHRONICLED } from "../../module/chronicle/pages.ts";
import { demoWorld } from "../../tools/demo-world.ts";
import { inProject } from "../play/support/table.js";

const idOf = (prefix, number) => prefix + String(number).padStart(16 - prefix.length, "0");
const PLAYED = JSON.parse(readFileSync(inProject("test/worlds/format-3.json"), "utf8"));
const WEEK = 7 * 24 * 60 * 60 * 1000;
const FINISHED = ["rolled", "landed", "avoided", "undone", "gained", "refused"];

/** The demo world, filled up with copies of Bram and of a played world's finished cards. */
export function campaign({ messages, actors }) {
  const world = demoWorld();
  const bram = world.actors.find((actor) => actor.name === "Bram");
  while (world.actors.length < actors) {
    const number = world.actors.length;
    world.actors.push({
      ...bram,
      _id: idOf("actor", number),
      name: `Extra ${number}`,
      ownership: { default: 0 },
    });
  }
  const cards = PLAYED.messages.filter((message) => FINISHED.includes(message.system.status));
  // Each pass over the cards gets ids of its own, so that it has its own calls, Saves and consequences.
  const ids = [...new Set(cards.flatMap(({ _id, system }) => [_id, system.call, system.group]))].filter(
    Boolean,
  );
  for (let pass = 0; world.messages.length < messages; pass += 1) {
    const renamed = ids.reduce(
      (text, id, index) => text.replaceAll(id, idOf("card", pass * ids.length + index)),
      JSON.stringify(cards),
    );
    world.messages.push(...JSON.parse(renamed).slice(0, messages - world.messages.length));
  }
  world.messages.forEach((message, index) => (message.timestamp = index + 1));
  return { ...world, settings: PLAYED.settings };
}

export function withFacts(counts) {
  const world = demoWorld();
  const facts = (count) =>
    Array.from({ length: count }, (_, index) => ({
      _id: idOf("fact", index),
      name: `Fact ${index}`,
      type: "fact",
    }));
  const bram = world.actors.find((actor) => actor.name === "Bram");
  const others = bram.items.filter((item) => item.type !== "fact");
  world.actors.push(
    ...counts.map((count) => ({
      ...bram,
      _id: idOf("facts", count),
      name: `${count} Facts`,
      items: [...others, ...facts(count)],
    })),
  );
  return world;
}

/** Six characters with 30 Facts each, ten of them retired, and a chronicle with a page for each evening. */
export function afterEvenings(evenings) {
  const world = demoWorld();
  const [elsie, , ...others] = world.actors;
  const facts = Array.from({ length: 30 }, (_, index) => ({
    ...{ _id: idOf("fact", index), name: `Fact ${index}`, type: "fact" },
    system: { retired: index < 10, learned: { save: idOf("save", index), from: "A Throw", when: 1 } },
  }));
  const items = [...elsie.items.filter(({ type }) => type !== "fact"), ...facts];
  const party = [0, 1, 2, 3, 4, 5].map((nth) => ({
    ...elsie,
    items,
    ...(nth && { _id: idOf("hero", nth), name: `Hero ${nth}` }),
  }));
  const who = [{ uuid: `Actor.${elsie._id}`, name: elsie.name }];
  const ends = {
    situations: ["A scene"],
    place: "",
    cast: [],
    summary: "",
    present: world.users.map(({ _id }) => _id),
  };
  const pages = Array.from({ length: evenings }, (_, index) => {
    const after = Date.now() - (evenings - index) * WEEK;
    const entries = Array.from({ length: 44 }, (__, nth) => {
      const told =
        nth % 11 < 10
          ? { tells: [{ says: "failure", who, what: "Cross the bridge" }] }
          : { tells: [], ends: { ...ends, isRest: nth === 43 } };
      return [idOf(`e${index}x`, nth), JSON.stringify({ time: after + nth + 1, ...told })];
    });
    const system = { after, entries: Object.fromEntries(entries) };
    return { _id: idOf("page", index), type: "chronicle", name: `${index + 1}`, sort: index, system };
  });
  const journal = [{ _id: "fgChronicle00000", name: "Chronicle", ownership: { default: 2 }, pages }];
  const chronicled = JSON.stringify(NOTHING_CHRONICLED);
  return {
    ...world,
    actors: [...party, ...others],
    journal,
    settings: [{ key: "facts-and-grit.chronicled", value: chronicled }],
  };
}
