// X10: threads, and the cards that tell the table of a scene's start, a revealed secret and a settled thread.
import { expect, test } from "vitest";
import { DICE, refusal, scene } from "./table.js";

const newsFor = ({ seen }) =>
  seen
    .latest(20)
    .flatMap(({ type, state }) =>
      type === "news" ? `${state.status}: ${state.tidings.map(({ name }) => name).join(", ")}` : [],
    );
const threadsOn = ({ seen }, { uuid }) => seen.threadsOn(uuid).map(({ name }) => name);

test("X10: a thread is settled by its holder's player or the GM, and only those who knew of it are told", () => {
  const { gm, ann, ben, elsie } = scene();
  elsie.add("thread", "One last front page");
  elsie.add("thread", "Find her father", { secret: true });
  expect([ann, ben].map((user) => threadsOn(user, elsie))).toEqual([
    ["One last front page", "Find her father"],
    ["One last front page"],
  ]);
  expect(refusal(() => ben.send("settleThread", { thread: elsie.held("One last front page") }))).toBe(
    "notOwner",
  );
  ann.send("settleThread", { thread: elsie.held("One last front page") });
  gm.send("settleThread", { thread: elsie.held("Find her father") });
  expect(threadsOn(gm, elsie)).toEqual([]);
  expect(newsFor(ann)).toEqual(["settled: One last front page", "settled: Find her father"]);
  expect(newsFor(ben)).toEqual(["settled: One last front page"]);
});

test("X10: a consequence is kept as a thread once, and undoing it takes the thread away", () => {
  const { gm, ann, elsie } = scene();
  const card = gm.declare("Your notebook is gone", { on: elsie, after: ann.throws(elsie, DICE.failure) });
  ann.accept(card, elsie);
  gm.send("keepThread", { card });
  gm.send("keepThread", { card });
  expect(threadsOn(ann, elsie)).toEqual(["Your notebook is gone"]);
  gm.undo(card);
  expect(threadsOn(ann, elsie)).toEqual([]);
});

test("X10: the players know of an npc and its open threads once they have met it, unless it is hidden again", () => {
  const { gm, ann, troll } = scene();
  troll.add("thread", "Its toll is unpaid");
  troll.add("thread", "Wants a friend", { secret: true });
  const known = () => [ann.seen.acquaintance(troll.uuid)?.name, ...threadsOn(ann, troll)];
  gm.send("bringIn", { actor: troll.uuid, hidden: true });
  gm.send("setAside", { actor: troll.uuid });
  gm.send("setHidden", { actor: troll.uuid, hidden: false });
  expect(known()).toEqual([undefined]);
  gm.send("bringIn", { actor: troll.uuid });
  gm.send("setAside", { actor: troll.uuid });
  expect(known()).toEqual(["Troll", "Its toll is unpaid"]);
  gm.send("setHidden", { actor: troll.uuid, hidden: true });
  expect(known()).toEqual([undefined]);
});

test("places that come in together share a card, as do secrets, and what is backstage has none", () => {
  const { table, gm, ann, troll, gorge } = scene();
  const [hall, vault] = ["Hall", "Vault"].map((name) => table.actor(name, "situation"));
  for (const name of ["Ledge", "Nest"]) gorge.add("fact", name, { secret: true });
  gm.send("bringIn", { actor: vault.uuid, hidden: true });
  gm.send("reveal", { secret: troll.held("Fears Fire") });
  expect(newsFor(ann)).toEqual([]);

  for (const { uuid } of [hall, troll]) gm.send("bringIn", { actor: uuid });
  gm.send("setHidden", { actor: vault.uuid, hidden: false });
  for (const name of ["Ledge", "Nest"]) gm.send("reveal", { secret: gorge.held(name) });
  expect(newsFor(ann)).toEqual(["scene: Hall, Vault", "revealed: Ledge, Nest"]);
  gorge.edit(gorge.item("Nest"), { secret: true });
  expect(newsFor(ann).at(-1)).toBe("revealed: Ledge, a secret");
});

test("X7: a Fact that a consequence leaves on a standing thing lasts", () => {
  const { table, gm } = scene();
  const ship = table.actor("Ship", "situation", { inPlay: true, standing: true });
  const card = gm.declare({ fact: { name: "Leaking" } }, { on: ship });
  expect([table.card(card).state.declared.fact.lasting, ship.item("Leaking").lasting]).toEqual([true, true]);
});
