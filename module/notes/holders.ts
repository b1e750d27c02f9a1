// What notes are read into: holders, which are the scenes, people and tables, and the meaning of each line.
import type { Refusal } from "../rules/basics/refusal.ts";
import { SIDES } from "../rules/model/actors.ts";
import type { Result } from "../rules/model/result.ts";
import type { TypedItem } from "../text/fields.ts";
import type { Role } from "../text/marks.ts";
import type { Line } from "../text/outline.ts";
import type { Person } from "../text/person.ts";
import type { Traits } from "./traits.ts";

/** "skills" is a list of Skills that no actor holds. */
export type HolderRole = Exclude<Role, "text"> | "skills";

/** A heading or a line that makes an actor, an effect table or a list of Skills, with all that belongs to it. */
export interface Holder {
  line: Line;
  role: HolderRole;
  person: Person;
  /** Its mark is written as the manual teaches, so its plain bullets are Facts. */
  isWritten: boolean;
  traits: Traits;
  /** The lines that gave each trait. */
  traitLines: Map<keyof Traits, Line[]>;
  items: HeldItem[];
  /** Its plain bullets that are prose only because its mark is not written. */
  unread: Line[];
  /** For a table: its rows, and the npc or the character who holds it. */
  rows: Partial<Record<Result, string>>;
  owner?: Holder;
  /** For a scene: the npcs under it, and its "With:" lines. */
  cast: Holder[];
  companions: { line: Line; names: string }[];
}

export interface HeldItem {
  item: TypedItem;
  line: Line;
  /** The lines under it that gave more of its fields. */
  details: Line[];
}

/** A line that has no meaning is prose. */
export type Meaning =
  | { is: "holder"; holder: Holder }
  | { is: "items"; holder: Holder; items: HeldItem[] }
  | { is: "field" }
  | { is: "label" };

export interface Notes {
  /** The cleaned text, to which the lines' offsets refer. */
  text: string;
  title: string;
  /** The lines that stand under no other. */
  lines: Line[];
  holders: Holder[];
  meanings: Map<Line, Meaning>;
  /** Why a line does not make all that it says. */
  problems: Map<Line, Refusal>;
}

export const isNpc = (role: string): role is (typeof SIDES)[number] => SIDES.some((it) => it === role);

export function actorTypeOf(role: HolderRole | undefined) {
  if (role === "scene" || role === "standing") return "situation";
  if (role === "character") return role;
  return role && isNpc(role) ? "npc" : undefined;
}

/** Whether the players can come to read an Item without its being revealed. */
export const isPublic = ({ type, secret }: TypedItem) => type !== "threat" && !secret;
