// The types of `game.system.api` and of the `factsAndGrit.*` hooks. docs/api.md explains them.
// Foundry's documents are typed by the little that this API needs, so any set of Foundry types fits.

export interface FoundryDocument {
  readonly id: string | null;
  readonly uuid: string;
}

/** An Actor, or a token that has one. */
export type ActorLike = FoundryDocument | { readonly actor: FoundryDocument | null };
export type OneOrMore<T> = T | Iterable<T>;

export type Result = "crit" | "pass" | "seven" | "failure" | "fumble";

export type Kind =
  | "harm"
  | "advantage"
  | "opportunity"
  | "exposure"
  | "complication"
  | "backlash"
  | "equipment"
  | "escalation"
  | (string & Record<never, never>);

export interface Bonus {
  label?: string;
  value: number;
}

/** Dice that were rolled on a real table. They need a GM, or Foundry's permission for manual rolls. */
export interface RealDice {
  dice?: readonly [number, number];
  /** The GM's own two faces, for an opposed Save. Only a GM can give them. Left out, Foundry rolls them. */
  against?: readonly [number, number];
}

export interface SaveOptions {
  actor: ActorLike;
  /** A Skill of that actor. */
  skill?: FoundryDocument | null;
  attempt?: string;
  /** Facts, Harm and gear. Gear gives its own bonus, whatever `as` says. */
  facts?: { item: FoundryDocument; as?: "bonus" | "penalty" }[];
  bonuses?: Bonus[];
  binary?: boolean;
  /** Against the GM, who may have a modifier. Left out, the world setting decides. */
  opposed?: boolean | { modifier: number };
  /** An effect table: an Item of type `save`. */
  table?: FoundryDocument;
  /** A threat, which the thrower reads before rolling. Only a GM can set it. */
  stakes?: FoundryDocument;
}

export interface OpenOptions extends SaveOptions {
  /** Who sees it. Left out, the user's mode for rolls decides. */
  mode?: "public" | "gm" | "blind";
}

export interface CallOptions extends Omit<OpenOptions, "actor" | "skill"> {
  actors: OneOrMore<ActorLike>;
  /** A Skill's name. An actor that lacks it throws at 0. */
  skill?: string;
  /** For exactly two actors: each one's total is the other's opposition. */
  contest?: boolean;
}

export interface Softening {
  targets?: OneOrMore<ActorLike>;
  kind?: Kind;
  severity?: "minor" | "severe";
  text?: string;
  harm?: { level?: number; name?: string };
  /** Gear to mark as broken. */
  gear?: OneOrMore<FoundryDocument>;
  /** A Fact to leave, on the targets unless `on` says otherwise. Null leaves none. */
  fact?: { name: string; on?: OneOrMore<ActorLike>; lasting?: boolean } | null;
  /** Left out, `by` is 1 for a minor consequence and 2 for a severe one. With 0 no clock is ticked. */
  tick?: { clock?: FoundryDocument; by?: number };
  /** The name of the Skill for a Resist. */
  resistWith?: string;
  avoid?: boolean;
}

export interface Declaration extends Omit<Softening, "avoid"> {
  targets: OneOrMore<ActorLike>;
  harm?: { level: number; name: string };
  /** The Save or Saves that it follows from. */
  cause?: OneOrMore<FoundryDocument>;
  /** The consequence whose failed Resist it escalates. */
  escalates?: FoundryDocument;
  /** A threat, which gives each field that is left out. */
  threat?: FoundryDocument;
  /** Left out, it is private if what it follows from is. With `false`, a private Save is shown to everyone. */
  inPrivate?: boolean;
}

/** A consequence that a module offers the GM after a failure or a Seven. It falls on the throwers. */
export interface Prompt {
  text: string;
  kind?: Kind;
  severity?: "minor" | "severe";
  harm?: { level: number; name: string };
  fact?: { name: string; lasting?: boolean };
}

export interface Reading {
  total: number;
  opposition: number;
  outcome: number;
  result: Result;
  /** Two sixes or two ones gave a Result that the Outcome would not have. */
  overridden: boolean;
}

/** What a SaveRoll adds to Foundry's Roll, once it is evaluated. */
export interface SaveRoll {
  readonly faces: readonly [number, number];
  readonly mod: number;
  readonly reading: Reading;
  evaluate(): Promise<unknown>;
}

/** What a refused action rejects with. `message` is in the user's language. */
export interface Refused extends Error {
  readonly reason: string;
}

export interface FactsAndGritApi {
  openSave(options: OpenOptions): Promise<FoundryDocument>;
  /** Resolves to one open Save for each actor. */
  callSave(options: CallOptions): Promise<FoundryDocument[]>;
  rollSave(
    optionsOrOpenSave: (SaveOptions & RealDice) | FoundryDocument,
    dice?: RealDice,
  ): Promise<FoundryDocument>;
  declare(declaration: Declaration): Promise<FoundryDocument>;
  /** A vote is public. On a private Save it is refused, unless `inPrivate` is `false`. */
  propose(
    save: FoundryDocument,
    options: { name: string; replaces?: FoundryDocument; inPrivate?: false },
  ): Promise<FoundryDocument>;
  vote(proposal: FoundryDocument, consents: boolean): Promise<void>;
  accept(consequence: FoundryDocument, options: { actor: ActorLike; grit?: boolean }): Promise<void>;
  resist(consequence: FoundryDocument, options: Omit<SaveOptions, "binary"> & RealDice): Promise<void>;
  soften(consequence: FoundryDocument, edits?: Softening): Promise<void>;
  land(consequence: FoundryDocument): Promise<void>;
  withdraw(consequence: FoundryDocument): Promise<void>;
  undo(consequence: FoundryDocument): Promise<void>;
  longRest(actors: OneOrMore<ActorLike>): Promise<void>;
  /** `by` is 1 when left out, and may be negative. The clock stops at empty and at full. */
  tick(clock: FoundryDocument, by?: number): Promise<void>;
  /** Takes a situation or an npc back to how it was prepared, without asking, and spares nothing. */
  reset(actor: ActorLike): Promise<void>;
  /** Ends one place, or else all that is not standing. It does not ask, and spares nothing. */
  endScene(options?: { situation?: ActorLike }): Promise<void>;
  /** Makes what the Markdown describes, or brings up to date what it made before. It deletes and reveals nothing. */
  importNotes(
    text: string,
  ): Promise<{ actors: FoundryDocument[]; items: FoundryDocument[]; journal: FoundryDocument }>;
  /** Actors, Items, folders, journals or pages as Markdown, with what this user may read, or every player. */
  exportNotes(documents: OneOrMore<FoundryDocument>, options?: { asPlayers?: boolean }): Promise<string>;
  openTable(): Promise<void>;
  /** The chronicle's JournalEntry, or null before its first entry. */
  chronicle(): FoundryDocument | null;
  /** Does what a click on this Skill or effect table does: opens its Save window. A refusal is shown, not thrown. */
  useItem(item: FoundryDocument | null): Promise<void>;
  /** `opposition` is a fixed total (7 when left out), or the GM's own 2d6 with a modifier. */
  odds(mod: number, opposition?: number | { modifier: number }): Record<Result, number>;
  registerKind(kind: { id: string; label: string; icon: string }): void;
  SaveRoll: { withMod(mod: number, opposition?: number): SaveRoll };
}

/** An entry of the world setting `labels`. */
export interface Label {
  label: string;
  means:
    | ("scene" | "foe" | "ally" | "bystander" | "standing")
    | ("scenes" | "foes" | "allies" | "bystanders" | "factions")
    | ("fact" | "secret" | "clock" | "threat" | "text");
}

export type Action =
  | "OpenSave"
  | "Invoke"
  | "AddBonus"
  | "Strike"
  | "AdjustSave"
  | "RollSave"
  | "SettleSave"
  | "CorrectSave"
  | "AddForgotten"
  | "LetGo"
  | "DoubleSave"
  | "VoidSave"
  | "EndContest"
  | "Declare"
  | "Accept"
  | "Resist"
  | "ReleaseResist"
  | "Soften"
  | "Land"
  | "Withdraw"
  | "Undo"
  | "Propose"
  | "Vote"
  | "CloseVote"
  | "Retract"
  | "ChangeGrit"
  | "HandOver"
  | "MakeCharacter"
  | "LongRest"
  | "UndoRest"
  | "Tick"
  | "Reveal"
  | "AddToScene"
  | "KeepThreat"
  | "KeepThread"
  | "SettleThread"
  | "StartSituation"
  | "BringIn"
  | "SetHidden"
  | "BringCopy"
  | "KeepCopy"
  | "SetAside"
  | "Reset"
  | "Arrange"
  | "MarkTurn"
  | "EndScene";

export type CardEvent =
  | "saveOpened"
  | "saveChanged"
  | "saveRolled"
  | "saveSettled"
  | "saveCorrected"
  | "saveVoided"
  | "consequenceDeclared"
  | "consequenceAccepted"
  | "resistClaimed"
  | "resistReleased"
  | "resistRolled"
  | "consequenceSoftened"
  | "consequenceLanded"
  | "consequenceWithdrawn"
  | "consequenceUndone"
  | "factProposed"
  | "voteCast"
  | "factGained"
  | "factRefused"
  | "factRetracted"
  | "clockFilled"
  | "sceneEnded"
  | "restTaken"
  | "restUndone";

export interface GritChange {
  by: number;
  to: number;
  why: "gained" | "spent" | "takenBack" | "returned" | "rest" | "restUndone" | "hand";
  what: string;
}

/** Each hook's listener, by the hook's name. */
export type FactsAndGritHooks = {
  [A in Action as `factsAndGrit.pre${A}`]: (command: {
    action: Uncapitalize<A>;
    [field: string]: unknown;
  }) => boolean | undefined;
} & {
  [E in CardEvent as `factsAndGrit.${E}`]: (message: FoundryDocument) => void;
} & {
  "factsAndGrit.renderCard": (message: FoundryDocument, element: HTMLElement) => void;
  "factsAndGrit.gritChanged": (actor: FoundryDocument, change: GritChange) => void;
  "factsAndGrit.preparePrompts": (after: { saves: FoundryDocument[]; prompts: Prompt[] }) => void;
  "factsAndGrit.prepareSave": (save: {
    actor: FoundryDocument;
    skill: FoundryDocument | null;
    isResist: boolean;
    bonuses: Bonus[];
  }) => void;
};
