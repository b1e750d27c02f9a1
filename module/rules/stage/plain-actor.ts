// Makes the rules' view of an actor from what is stored of it. world/actors.ts reads that from Foundry's documents.
import { HARM_LEVELS } from "../basics/limits.ts";
import type { Face, PlainActor, Stage } from "../model/actors.ts";
import type { PlainItem } from "../model/items.ts";
import { actorUuid, baseOf } from "../model/references.ts";
import { appearanceOf, figureOf, type PlainToken, type Staged, tokensInUse, withoutNumber } from "./faces.ts";
import type { Numbered } from "./numbers.ts";

/** The fields of an actor's `system`. Each type of actor has only some of them. */
type ActorSystem = Partial<
  Stage &
    Pick<
      PlainActor,
      | "concept"
      | "away"
      | "healed"
      | "grit"
      | "modifier"
      | "outAt"
      | "standing"
      | "difficulty"
      | "side"
      | "turns"
      | "history"
      | "rests"
    > & { receipts: Record<string, unknown> }
>;

/** An actor with its tokens and one user's rights to it. What costs anything to find is a function. */
export interface ActorRecord extends Pick<
  PlainActor,
  "uuid" | "type" | "img" | "owned" | "canOpen" | "canRead" | "inherits" | "source"
> {
  name: string;
  system: ActorSystem;
  items(): PlainItem[];
  /** The name and picture of its prototype token. */
  prototype(): Face;
  /** Its tokens on every map. A token's synthetic actor has only that token. */
  tokens(): PlainToken[];
  /** The numbers that the active map has stored for its tokens. */
  numbersShown(): readonly Numbered[];
  formerNames(): string[];
  /** The ids of the users who play it, and of those whose assigned character it is. */
  owners(): string[];
  assigned(): string[];
}

function once<T>(find: () => T): () => T {
  let found: { value: T } | undefined;
  return () => (found ??= { value: find() }).value;
}

/** A character has none of these fields but its `place`. */
const stageIn = ({ system }: ActorRecord): Stage => ({
  inPlay: system.inPlay ?? false,
  hidden: system.hidden ?? false,
  revealed: system.revealed ?? false,
  concealed: system.concealed ?? false,
  removed: system.removed ?? {},
  face: system.face ?? null,
  copyOf: system.copyOf ?? "",
  fingerprint: system.fingerprint ?? "",
  number: system.number ?? 0,
  lastNumber: system.lastNumber ?? 0,
  lastSeen: system.lastSeen ?? 0,
  place: system.place ?? null,
});

/** What decides how an actor looks. A character is not its unlinked tokens, which are actors of their own. */
export function stagedOf(record: ActorRecord): Staged {
  const { uuid, type, name, img, system } = record;
  const tokens = record.tokens().filter((token) => type !== "character" || token.actor === uuid);
  const prepared = type === "character" ? { name, img, token: "" } : record.prototype();
  return { uuid, hidden: system.hidden ?? false, face: system.face ?? null, prepared, tokens };
}

function mapOf({ tokens }: Staged): PlainActor["map"] {
  if (!tokens.length) return "none";
  return tokens.some(({ onActiveMap }) => onActiveMap) ? "active" : "other";
}

/** C4: if the latest change of Grit was a gain, the card id of the Throw that earned it. */
function justGainedFor({ history = [], grit }: ActorSystem): string {
  const latest = history.at(-1);
  return latest?.why === "gained" && latest.by > 0 && latest.to === grit ? latest.save : "";
}

/** A world may have a thousand actors, so whatever needs an actor's tokens, Items or players is found on first use. */
export function plainActor(record: ActorRecord): PlainActor {
  const { uuid, type, system } = record;
  const stage = stageIn(record);
  const staged = once(() => stagedOf(record));
  const appearance = once(() => appearanceOf(staged()));
  const figure = once(() => figureOf(staged(), stage));
  const items = once(record.items);
  const owners = once(record.owners);
  return {
    uuid,
    type,
    stage,
    ownName: record.name,
    img: record.img,
    owned: record.owned,
    canOpen: record.canOpen,
    canRead: record.canRead,
    inherits: record.inherits,
    source: record.source,
    inPlay: stage.inPlay,
    place: stage.place && actorUuid(stage.place),
    concept: system.concept ?? "",
    away: system.away ?? false,
    healed: system.healed ?? {},
    grit: system.grit ?? 0,
    history: system.history ?? [],
    rests: system.rests ?? 0,
    turns: system.turns ?? [],
    modifier: system.modifier ?? 0,
    outAt: system.outAt ?? HARM_LEVELS.length,
    isOutBySecret: false,
    side: system.side ?? "foe",
    standing: system.standing ?? false,
    difficulty: system.difficulty ?? 0,
    paidFor: (save) => system.receipts?.[save] === true,
    justGainedFor: justGainedFor(system),
    original: stage.copyOf ? actorUuid(stage.copyOf) : baseOf(uuid),
    get name() {
      return appearance().face.name;
    },
    /** A player's character is never hidden, even if its token is. */
    get hidden() {
      return appearance().hidden && !(type === "character" && owners().length > 0);
    },
    get face() {
      return figure().face;
    },
    get number() {
      return figure().number;
    },
    get isDisguised() {
      return figure().face.name !== withoutNumber(record.name, stage.number);
    },
    get lastNumber() {
      const namesakes = record.numbersShown().filter(({ name }) => name === figure().face.name);
      return Math.max(stage.lastNumber, ...namesakes.map(({ number }) => number));
    },
    get map() {
      return mapOf(staged());
    },
    get tokens() {
      return tokensInUse(staged());
    },
    get allTokens() {
      return staged().tokens;
    },
    get tokenActors() {
      return record.tokens().flatMap(({ actor }) => (actor === uuid ? [] : actor));
    },
    get aliases() {
      return [record.name, ...record.formerNames()];
    },
    get isPlayed() {
      return owners().length > 0;
    },
    get owners() {
      return owners();
    },
    get assigned() {
      return record.assigned();
    },
    get items() {
      return items();
    },
  };
}
