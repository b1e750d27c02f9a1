import { readItems, withIcon } from "./items.ts";
import { assetPath, embeddedId, inOrder, named, readEntries, type Source } from "./source.ts";

/** An actor in packs/actors/ or packs/cast/: Foundry's fields, and three short forms. */
interface ActorEntry extends Source {
  /** A file in assets/portraits/, for the sheet and the token. */
  portrait: string;
  /** Gives the actor every starter Skill. Those that are not listed stay at 0. */
  skills?: Record<string, number>;
  /** Names of Items to copy from the samples pack. They come before the actor's own `items`. */
  samples?: string[];
}

const DISPOSITION = { neutral: 0, friendly: 1 };

function ratedSkills(ratings: Record<string, number>): Source[] {
  const skills = readItems("skills");
  const byId = new Map(Object.entries(ratings).map(([name, rating]) => [named(skills, name)._id, rating]));
  return skills.map((skill) => ({ ...skill, system: { ...skill.system, rating: byId.get(skill._id) ?? 0 } }));
}

function expand({ portrait, skills, samples = [], items = [], ...actor }: ActorEntry): Source {
  const img = assetPath(`portraits/${portrait}`);
  const sampleItems = readItems("samples");
  const held = [
    ...(skills ? ratedSkills(skills) : []),
    ...samples.map((name) => named(sampleItems, name)),
    ...items.map(withIcon),
  ];
  return {
    ...actor,
    img,
    prototypeToken: {
      name: actor.name,
      actorLink: actor.type !== "npc",
      disposition: actor.type === "character" ? DISPOSITION.friendly : DISPOSITION.neutral,
      sight: { enabled: actor.type === "character" },
      texture: { src: img },
    },
    items: inOrder(held.map((item) => ({ ...item, _id: embeddedId(actor._id, item.name) }))),
  };
}

export function readActors(pack: "actors" | "cast" = "actors"): Source[] {
  return readEntries<ActorEntry>(pack).map(expand);
}
