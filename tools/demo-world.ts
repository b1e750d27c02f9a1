import { blankWorld, gamemaster, player } from "./blank-world.ts";
import { readActors } from "./packs/actors.ts";
import { named, type Source } from "./packs/source.ts";

const OWNERSHIP = { none: 0, limited: 1, observer: 2, owner: 3 };
const GRID = 100;

function ownedBy(user: { _id: string }, actor: Source): Source {
  return { ...actor, ownership: { default: OWNERSHIP.none, [user._id]: OWNERSHIP.owner } };
}

const inPlay = (actor: Source): Source => ({
  ...actor,
  system: { ...actor.system, inPlay: true, hidden: false },
});

function token(_id: string, actor: Source, column: number, row: number) {
  return { ...(actor.prototypeToken as object), _id, actorId: actor._id, x: column * GRID, y: row * GRID };
}

/** The world that the practice table and the browser tests start from. Each call makes a fresh copy. */
export function demoWorld() {
  const actors = readActors();
  const elsie = named(actors, "Elsie");
  const bram = named(actors, "Bram");
  const keeper = named(actors, "Toll Keeper");
  const bridge = named(actors, "The Old Bridge");

  const first = player(1, elsie);
  const second = player(2, bram);

  return {
    ...blankWorld(),
    users: [gamemaster(), first, second, player(3)],
    actors: [
      ownedBy(first, { ...elsie, system: { ...elsie.system, grit: 1 } }),
      ownedBy(second, bram),
      { ...inPlay(keeper), ownership: { default: OWNERSHIP.limited } },
      { ...inPlay(bridge), ownership: { default: OWNERSHIP.observer } },
    ],
    scenes: [
      {
        _id: "fgSceneBridge000",
        name: "The bridge",
        active: true,
        tokens: [
          token("fgTokenElsie0000", elsie, 2, 3),
          token("fgTokenBram00000", bram, 2, 4),
          token("fgTokenKeeper001", keeper, 8, 3),
          token("fgTokenKeeper002", keeper, 8, 4),
        ],
      },
    ],
  };
}
