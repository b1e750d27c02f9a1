import type { FactsAndGritApi, RealDice, SaveOptions, Softening } from "../../types/api.d.ts";
import { finishScene, sparingNothing } from "../commands/ending.ts";
import { importNotes } from "../commands/importing-notes.ts";
import { claimResist, declare, openSaves, propose, send } from "../commands/sending.ts";
import { throwAlone, throwShared } from "../commands/throwing.ts";
import { kindCalled, registerKind } from "../data/kinds.ts";
import { type Entered, mayEnterDice } from "../dice/entered.ts";
import { SaveRoll } from "../dice/save-roll.ts";
import { currentMode } from "../foundry/generation.ts";
import { explain } from "../foundry/notices.ts";
import { newId } from "../foundry/system.ts";
import { ensure, Refusal } from "../rules/basics/refusal.ts";
import { isRecord, name, number, oneOf, optional } from "../rules/basics/shape.ts";
import { declarationFrom } from "../rules/consequence/threats.ts";
import { actorOf } from "../rules/model/actors.ts";
import { OPEN_MODES } from "../rules/model/audience.ts";
import { saveOn } from "../rules/model/cards.ts";
import { dice as twoFaces, editFields, type Edits, type SaveDraft } from "../rules/model/commands.ts";
import { odds } from "../rules/model/odds.ts";
import { revisionOf } from "../rules/model/save.ts";
import { cardOf, ensureGM } from "../rules/model/snapshot.ts";
import { skillCalled } from "../rules/save/terms.ts";
import { chronicle } from "../world/chronicle.ts";
import { copyOfTable } from "../world/effect-tables.ts";
import { targetedFoes } from "../world/foes.ts";
import { type Exportable, notesFor } from "../world/notes/exporting.ts";
import { EVERY_PLAYER, THIS_USER } from "../world/notes/readers.ts";
import { snapshotFor } from "../world/snapshot.ts";
import { stakesOf } from "../world/stakes.ts";

/** A macro may give one value, several in any iterable, or none. */
function several<T>(some: T | Iterable<T> | undefined): T[] {
  if (some === undefined || some === null) return [];
  if (typeof some === "object" && Symbol.iterator in some) return [...some];
  return [some as T];
}

function uuidOf(given: unknown, field: string): string {
  const actor = isRecord(given) && "actor" in given && !(given instanceof Item) ? given.actor : given;
  ensure(actor instanceof Actor, "notADocument", { field, type: "Actor" });
  return actor.uuid;
}

function idOf(message: unknown, field: string): string {
  ensure(message instanceof ChatMessage && message.id, "notADocument", { field, type: "ChatMessage" });
  return message.id;
}

function ownedItem(item: unknown, field: string) {
  ensure(item instanceof Item && item.id, "notADocument", { field, type: "Item" });
  ensure(item.parent, "notHeld", { name: item.name });
  return { actor: item.parent.uuid, item: item.id };
}

function messageAt(id: string | undefined): ChatMessage.Implementation {
  const message = game.messages.get(id ?? "");
  ensure(message, "cardGone");
  return message;
}

/** Unknown options only cause a warning, so that a macro that passes too many goes on working. */
function warnOfUnknown(options: object, known: object = {}): void {
  const unknown = Object.keys(options).filter((key) => !(key in known));
  if (unknown.length) console.warn(`Facts & Grit | Ignored unknown options: ${unknown.join(", ")}`);
}

function draftOf(options: SaveOptions): SaveDraft {
  const { actor: given, skill, attempt, facts, bonuses, binary, opposed, table, stakes, ...rest } = options;
  warnOfUnknown(rest);
  const actor = uuidOf(given, "actor");
  const own = skill ? ownedItem(skill, "skill") : undefined;
  ensure(!own || own.actor === actor, "skillGone", { name: snapshotFor().actor(actor)?.name ?? "" });
  return {
    actor,
    attempt,
    binary,
    skill: own?.item,
    foes: targetedFoes(actor),
    facts: several(facts).map((fact) => ({ ...ownedItem(fact?.item, "facts"), as: fact.as ?? "bonus" })),
    bonuses: several(bonuses),
    ...(isRecord(opposed) ? { opposed: true, modifier: opposed.modifier } : { opposed, modifier: undefined }),
    table: table ? copyOfTable(table) : undefined,
    stakes: stakes ? stakesOf(stakes) : undefined,
  } satisfies Record<keyof SaveOptions, unknown> & SaveDraft;
}

function editsOf({ targets, gear, fact, kind, tick, ...plain }: Softening): Edits {
  warnOfUnknown(plain, editFields);
  const uuids = (actors: unknown, field: string) => several(actors).map((actor) => uuidOf(actor, field));
  return {
    ...plain,
    kind: typeof kind === "string" ? kindCalled(kind) : kind,
    targets: targets ? uuids(targets, "targets") : undefined,
    gear: gear ? several(gear).map((item) => ownedItem(item, "gear")) : undefined,
    fact: fact === null ? { name: "" } : fact && { ...fact, on: uuids(fact.on, "on") },
    tick: tick ? { by: tick.by, clock: tick.clock && ownedItem(tick.clock, "clock") } : undefined,
  };
}

const modeIn = (mode: unknown) => optional(oneOf(OPEN_MODES))(mode, "mode");

/** X11: parts the real dice, if any are given, from the other options. */
function withoutDice<Options extends object>({ dice, against, ...rest }: Options & RealDice) {
  const entered = dice
    ? { dice: twoFaces(dice, "dice"), against: optional(twoFaces)(against, "against") }
    : undefined;
  ensure(entered ?? !against, "malformed", { field: "dice" });
  ensure(!entered || mayEnterDice(currentMode()), "noManualDice");
  return { entered, rest };
}

function rollOpen(card: string, entered?: Entered): Promise<void> {
  const save = saveOn(cardOf(card, snapshotFor()));
  ensure(save, "saveClosed");
  return throwShared(card, revisionOf(save), { entered });
}

/** The API methods that open windows. api/ may not import apps/, so facts-and-grit.ts adds them. */
type OnScreen = "useItem" | "openTable";

const actions: Omit<FactsAndGritApi, "odds" | "SaveRoll" | "registerKind" | "chronicle" | OnScreen> = {
  async openSave(options) {
    const { mode, ...terms } = options ?? {};
    return messageAt((await openSaves([draftOf(terms)], newId(), modeIn(mode)))[0]);
  },
  async callSave(options) {
    const { actors, skill, mode, contest, ...terms } = options ?? {};
    const snapshot = snapshotFor();
    ensureGM(snapshot);
    const drafts = several(actors).map((actor) => {
      const draft = draftOf({ ...terms, actor });
      return {
        ...draft,
        ...skillCalled(optional(name)(skill, "skill") ?? "", actorOf(draft.actor, snapshot)),
      };
    });
    return (await openSaves(drafts, newId(), modeIn(mode), contest)).map(messageAt);
  },
  async rollSave(given, real) {
    if (given instanceof ChatMessage) {
      await rollOpen(idOf(given, "save"), withoutDice(real ?? {}).entered);
      return given;
    }
    const { entered, rest } = withoutDice((given ?? {}) as SaveOptions);
    return messageAt(await throwAlone(draftOf(rest), newId(), entered));
  },
  async declare(options) {
    const { cause, escalates, threat, inPrivate, ...fields } = options ?? {};
    const { targets = [], ...given } = editsOf(fields);
    const written = threat && declarationFrom(stakesOf(threat), targets, snapshotFor());
    const kind = given.kind ?? (fields.harm ? "harm" : (written?.kind ?? "complication"));
    const declaration = {
      ...written,
      ...Object.fromEntries(Object.entries(given).filter(([, it]) => it !== undefined)),
    };
    const causes = several(cause).map((save) => idOf(save, "cause"));
    const on = {
      targets,
      causes,
      inPrivate,
      escalates: escalates ? idOf(escalates, "escalates") : undefined,
    };
    return messageAt((await declare([{ ...declaration, kind }], on))[0]);
  },
  async propose(save, options) {
    const { name, replaces, inPrivate, ...rest } = options ?? {};
    warnOfUnknown(rest);
    const old = replaces ? ownedItem(replaces, "replaces").item : undefined;
    return messageAt(await propose({ save: idOf(save, "save"), name, replaces: old, inPrivate }));
  },
  vote: (proposal, consents) => send({ action: "vote", card: idOf(proposal, "proposal"), consents }),
  accept(message, options) {
    const { actor, grit, ...rest } = options ?? {};
    warnOfUnknown(rest);
    const card = idOf(message, "consequence");
    return send({ action: "accept", card, actor: uuidOf(actor, "actor"), grit: grit ?? true });
  },
  async resist(message, options) {
    const card = idOf(message, "consequence");
    const { entered, rest } = withoutDice(options ?? {});
    await claimResist(card, draftOf(rest));
    await rollOpen(card, entered);
  },
  soften: (message, edits) =>
    send({ action: "soften", card: idOf(message, "consequence"), edits: editsOf(edits ?? {}) }),
  land: (message) => send({ action: "land", card: idOf(message, "consequence") }),
  withdraw: (message) => send({ action: "withdraw", card: idOf(message, "consequence") }),
  undo: (message) => send({ action: "undo", card: idOf(message, "consequence") }),
  longRest: (actors) =>
    send({ action: "longRest", actors: several(actors).map((actor) => uuidOf(actor, "actors")) }),
  tick: (clock, by) => send({ action: "tick", clock: ownedItem(clock, "clock"), by: by ?? 1 }),
  async importNotes(text) {
    ensure(typeof text === "string", "malformed", { field: "text" });
    return importNotes(text);
  },

  exportNotes(documents, options) {
    const { asPlayers = false, ...rest } = options ?? {};
    warnOfUnknown(rest);
    const all: unknown[] = several(documents);
    const isExportable = (it: unknown): it is Exportable =>
      [Actor, Item, Folder, JournalEntry, JournalEntryPage].some((type) => it instanceof type);
    ensure(all.every(isExportable), "notADocument", {
      field: "documents",
      type: "Actor, Item, Folder, JournalEntry",
    });
    return notesFor(all, asPlayers ? EVERY_PLAYER : THIS_USER);
  },

  reset: (actor) => send({ action: "reset", actor: uuidOf(actor, "actor") }),
  endScene(options) {
    const { situation, ...rest } = options ?? {};
    warnOfUnknown(rest);
    return finishScene(sparingNothing(situation ? uuidOf(situation, "situation") : undefined));
  },
};

/** Gives a Refusal a message in the user's language before it reaches a macro. */
function rethrow(error: unknown): never {
  if (error instanceof Refusal) error.message = explain(error);
  throw error;
}

function explaining<A extends unknown[], R>(work: (...args: A) => R): (...args: A) => R {
  return (...args) => {
    try {
      return work(...args);
    } catch (error) {
      return rethrow(error);
    }
  };
}

/** Wraps an action so that it rejects instead of throwing, with an Error that can be shown to the user. */
const rejecting =
  (action: (...args: never[]) => unknown) =>
  (...args: never[]) =>
    (async () => action(...args))().catch(rethrow);

/** `game.system.api`, which turns the documents that a macro passes into commands. */
export const api: Omit<FactsAndGritApi, OnScreen> = {
  ...(Object.fromEntries(
    Object.entries(actions).map(([name, action]) => [name, rejecting(action)]),
  ) as typeof actions),
  odds: explaining((mod, opposition) => {
    const against = isRecord(opposition) ? { modifier: number(opposition.modifier, "modifier") } : opposition;
    ensure(Number.isInteger(mod), "malformed", { field: "mod" });
    ensure(against === undefined || isRecord(against) || Number.isInteger(against), "malformed", {
      field: "opposition",
    });
    return odds(mod, against);
  }),
  registerKind: explaining(registerKind),
  chronicle,
  SaveRoll,
};
