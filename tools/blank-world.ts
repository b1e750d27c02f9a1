const ROLE = { player: 1, gamemaster: 4 };
const COLORS = { 1: "#2f6b5e", 2: "#35588c", 3: "#7a5a1c" };

export const gamemaster = () => ({
  _id: "fgUserGamemaster",
  name: "Gamemaster",
  role: ROLE.gamemaster,
  color: "#8c2f23",
});

export function player(seat: 1 | 2 | 3, character?: { _id?: unknown }) {
  const _id = `fgUserPlayer000${seat}`;
  return {
    _id,
    name: `Player ${seat}`,
    role: ROLE.player,
    color: COLORS[seat],
    character: character?._id ?? null,
  };
}

/** A GM, three players with no characters, and nothing else. */
export function blankWorld() {
  return {
    title: "Facts & Grit practice table",
    users: [gamemaster(), player(1), player(2), player(3)],
    actors: [],
    scenes: [],
    items: [],
    messages: [],
    folders: [],
    journal: [],
    macros: [],
    combats: [],
    settings: [],
  };
}
