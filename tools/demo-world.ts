import { readActors } from "./packs/actors.ts";
import { named, type Source } from "./packs/source.ts";

const ROLE = { player: 1, gamemaster: 4 };
const OWNERSHIP = { none: 0, limited: 1, observer: 2, owner: 3 };
const GRID = 100;

function player(seat: number, color: string, character?: Source) {
  const _id = `fgUserPlayer000${seat}`;
  return { _id, name: `Player ${seat}`, role: ROLE.player, color, character: character?._id ?? null };
}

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

  const gm = { _id: "fgUserGamemaster", name: "Gamemaster", role: ROLE.gamemaster, color: "#8c2f23" };
  const first = player(1, "#2f6b5e", elsie);
  const second = player(2, "#35588c", bram);

  return {
    title: "Facts & Grit practice table",
    users: [gm, first, second, player(3, "#7a5a1c")],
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
    items: [],
    messages: [],
    folders: [],
    journal: [],
    macros: [],
    combats: [],
    settings: [],
  };
}
