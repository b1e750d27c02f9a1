// A skyship campaign: four characters, a ship, a faction, three situations and their people. Nothing is in play.
import { demoWorld } from "../../../tools/demo-world.ts";

const idOf = (name) => `fg${name.replace(/\W/g, "")}`.padEnd(16, "0").slice(0, 16);

export const uuidOf = (name) => `Actor.${idOf(name)}`;

const facts = (...names) => names.map((name) => ({ name, type: "fact" }));
const clock = (name, size, pressure = false) => ({ name, type: "clock", system: { size, pressure } });
const threat = (name, system = {}) => ({ name, type: "threat", system });
const wound = (level, name) => threat(name, { kind: "harm", harm: { level } });

const actor = (name, type, items, system = {}) => ({
  _id: idOf(name),
  name,
  type,
  system,
  img: `systems/facts-and-grit/assets/icons/${type}.svg`,
  items: items.map((item, index) => ({ ...item, sort: index, _id: idOf(`${index}${name}`) })),
});

export function skyshipWorld() {
  const world = demoWorld();
  const skills = ["Scout", "Skulk", "Charm", "Brawl"].map((name, index) => ({
    name,
    type: "skill",
    system: { rating: index % 3 },
  }));
  const crew = [
    ["Ysolde", "Born to Command", "Owes the Guild", "Old Sabre Wound"],
    ["Ketch", "Iron Stomach", "Deserter", "Reads the Wind"],
    ["Pip", "Small and Quick", "Light Fingers", "Cannot Lie"],
    ["Tamsin", "Ship's Surgeon", "Steady Nerves", "Hates Heights"],
  ].map(([name, ...known], index) => ({
    ...actor(name, "character", [...skills, ...facts(...known)], { grit: 1 }),
    img: world.actors[index % 2].img,
    ownership: { default: 0, [world.users[Math.min(index + 1, 3)]._id]: 3 },
  }));
  for (const [index, user] of world.users.slice(1, 4).entries()) user.character = crew[index]._id;
  const others = [
    actor("The Magpie", "situation", facts("Fast in a Climb", "Patched Envelope")),
    actor("The Admiralty", "situation", [
      ...facts("Owns the Sky Lanes"),
      clock("The Blockade Closes", 8, true),
    ]),
    actor("The Ball", "situation", [
      ...facts("Masks and Mirrors", "No Weapons"),
      clock("Win the Permit", 6),
      clock("Scandal", 4, true),
      threat("A gaffe is overheard", { tick: { clock: "Scandal" } }),
    ]),
    actor("The Vault", "situation", [
      ...facts("Pitch Dark", "Clockwork Locks"),
      clock("Find the Chart", 4),
      clock("Alarm", 4, true),
      threat("A drawer shrieks", { tick: { clock: "Alarm" } }),
    ]),
    actor("Boarding Action", "situation", [
      ...facts("Pitching Deck", "Smoke and Sparks"),
      clock("Cut the Grapples", 6),
      clock("They Take the Helm", 6, true),
      threat("They push aft", { tick: { clock: "They Take the Helm" } }),
      wound(3, "Over the Rail"),
    ]),
    actor("Governor Ash", "npc", facts("Vain", "Bored of Flattery"), { modifier: 2 }),
    actor("Lady Orrery", "npc", facts("Knows Everyone"), { modifier: 1 }),
    actor("Marine", "npc", [...facts("Drilled", "Heavy Boots"), wound(1, "Bayonet Graze")], { outAt: 2 }),
    actor("Sergeant Holt", "npc", [...facts("Veteran", "Protects His Men"), wound(2, "Cutlass Wound")], {
      modifier: 1,
      outAt: 3,
    }),
    actor(
      "Cantor Ives",
      "npc",
      [...facts("Sings the Wind Still", "Frail"), threat("Your breath is stolen")],
      { modifier: 2, outAt: 2 },
    ),
  ];
  return { ...world, actors: [...crew, ...others], scenes: [] };
}
