// A table kept in memory. It shows the rules a Snapshot, and is the Store on which the keeper's own operations are made.
import { operationsFor, stillToMake, writesOf } from "../../module/keeper/writes.ts";
import { memoised } from "../../module/rules/basics/memoised.ts";
import { refusalOf } from "../../module/rules/basics/refusal.ts";
import { isRecord } from "../../module/rules/basics/shape.ts";
import { throwsDelayedBy } from "../../module/rules/consequence/grit.ts";
import { upToDate } from "../../module/rules/up-to-date.ts";
import { decide } from "../../module/rules/decide.ts";
import { claimantOf, isForGMToAnswer, linksOf, saveOn, waits } from "../../module/rules/model/cards.ts";
import { readCommand } from "../../module/rules/model/commands.ts";
import { KINDS } from "../../module/rules/model/consequence.ts";
import { BEFORE_PLAY } from "../../module/rules/model/prepared.ts";
import { readingOf, rollingCommand } from "../../module/rules/model/save.ts";
import { NO_STAKES } from "../../module/rules/model/threat.ts";
import { seenBy } from "../../module/rules/seen/seen.ts";
import { toRemember } from "../../module/rules/stage/faces.ts";
import { numbering, numbersToKeep } from "../../module/rules/stage/numbers.ts";
import { plainActor, stagedOf } from "../../module/rules/stage/plain-actor.ts";
import { parseHarm } from "../../module/text/consequence.ts";

/** Dice for each Result at a Mod of 0. */
export const DICE = { crit: [6, 6], pass: [4, 5], seven: [3, 4], failure: [1, 3], fumble: [1, 1] };

const STAND_INS = { unseen: "someone unseen", someone: "someone", fact: "a hidden Fact", other: "a secret" };

const DELETED = "deleted key";

const DEFAULTS = {
  skill: { rating: 0, aliases: [], starter: "" },
  fact: {
    weight: 1,
    secret: false,
    lasting: true,
    learned: null,
    retired: false,
    about: null,
    ...BEFORE_PLAY.fact,
  },
  harm: { level: 1, cause: "", secret: false, ...BEFORE_PLAY.harm },
  gear: { bonus: 1, quantity: 1, broken: false, ...BEFORE_PLAY.gear },
  clock: { value: 0, start: 0, size: 4, secret: false, pressure: false, ...BEFORE_PLAY.clock },
  thread: { secret: false, since: 0, ...BEFORE_PLAY.thread },
  threat: Object.fromEntries(
    Object.entries(NO_STAKES).filter(([key]) => !["name", "holder", "hidden"].includes(key)),
  ),
};

/** All that a rule is given is frozen, so a rule that changes its input fails whichever test calls it. */
function frozen(value) {
  if (typeof value !== "object" || value === null || Object.isFrozen(value)) return value;
  Object.values(value).forEach(frozen);
  return Object.freeze(value);
}

/** The reason why the rules refuse `attempt`, or null when they take it. */
export const refusal = (attempt) => refusalOf(attempt)?.reason ?? null;

/** An actor. Its own fields are those of its `system`. */
class Sheet {
  grit = 0;
  modifier = 0;
  outAt = 4;
  away = false;
  healed = {};
  notes = "";
  rests = 0;
  standing = false;
  difficulty = 0;
  side = "foe";
  turns = [];
  owners = [];
  assigned = [];
  items = [];
  history = [];
  receipts = {};
  /** The users, besides its owners, who may read its sheet. */
  observers = [];

  constructor(table, name, type, fields) {
    Object.assign(
      this,
      BEFORE_PLAY.actor,
      { table, name, type, uuid: `Actor.${name.replaceAll(" ", "")}` },
      fields,
    );
  }

  add(type, name, fields = {}) {
    const item = frozen({ id: this.table.newId(), type, name, ...DEFAULTS[type], ...fields });
    this.items = [...this.items, item];
    return item;
  }

  item(name) {
    return this.items.find((it) => it.name === name);
  }

  edit({ id }, fields) {
    this.items = this.items.map((it) =>
      it.id === id ? frozen({ ...it, ...("secret" in fields && { hiddenAgain: false }), ...fields }) : it,
    );
    if ("secret" in fields)
      this.table.madeSecret[fields.secret && !fields.hiddenAgain ? "add" : "delete"](id);
  }

  remove({ id }) {
    this.items = this.items.filter((it) => it.id !== id);
  }

  held = (name) => ({ actor: this.uuid, item: this.item(name).id });
  helps = (name) => ({ ...this.held(name), as: "bonus" });
  hinders = (name) => ({ ...this.held(name), as: "penalty" });

  get facts() {
    return this.items.filter((it) => it.type === "fact").map((it) => it.name);
  }

  get harm() {
    return this.items.filter((it) => it.type === "harm").map((it) => `Level ${it.level} Harm: ${it.name}`);
  }

  /** As Foundry would store it. */
  get source() {
    const { name, type, modifier, outAt, notes } = this;
    const stage = Object.keys(BEFORE_PLAY.actor).map((key) => [key, this[key]]);
    const items = this.items.map(({ id: _id, type, name, ...system }) => ({ _id, type, name, system }));
    return {
      name,
      type,
      system: { modifier, outAt, notes, ...Object.fromEntries(stage) },
      items,
      prototypeToken: { name: this.knownAs ?? name },
    };
  }

  /** Places a token. An unlinked one gets an actor, which starts with this one's Items, and is what is returned. */
  token({
    isLinked = false,
    map = this.table.activeMap,
    name = this.knownAs ?? this.name,
    hidden = false,
  } = {}) {
    const uuid = `Scene.${map}.Token.${this.table.newId()}`;
    const { modifier, outAt, inPlay, items } = this;
    const fields = { uuid: `${uuid}.${this.uuid}`, base: this, modifier, outAt, inPlay, items };
    const sheet = isLinked ? this : this.table.actor(this.name, this.type, fields);
    this.table.tokens.push({ uuid, map, name, hidden, sheet });
    this.table.remember();
    return sheet;
  }

  get tokens() {
    return this.table.tokens.filter(({ sheet }) => sheet === this || sheet.base === this);
  }

  /** What world/actors.ts would read from Foundry's documents, at this moment. */
  recordFor(user) {
    const { uuid, name, type, table, items, owners, assigned } = this;
    const owned = user.isGM || owners.includes(user);
    const canRead = owned || this.observers.includes(user);
    const system = Object.create(this);
    system.inPlay = (this.base ?? this).inPlay;
    system.history = frozen([...this.history]);
    return {
      uuid,
      name,
      type,
      owned,
      canRead,
      system,
      canOpen: canRead,
      img: "",
      items: () => frozen(items),
      prototype: () => ({ name: this.knownAs ?? name, img: "", token: "" }),
      tokens: () => this.tokens.map((token) => table.plainToken(token)),
      numbersShown: () => table.numbers[table.activeMap] ?? [],
      formerNames: () => [],
      owners: () => owners.map(({ id }) => id),
      assigned: () => assigned.map(({ id }) => id),
      inherits: (id) => this.base?.items.some((it) => it.id === id) ?? false,
      source: () => this.source,
    };
  }

  seenBy(user) {
    return Object.freeze(plainActor(this.recordFor(user)));
  }

  /** An update merges objects, and replaces anything else. */
  update(system) {
    for (const [key, value] of Object.entries(system)) {
      const merged = isRecord(value) && isRecord(this[key]) && Object.entries({ ...this[key], ...value });
      this[key] = merged ? Object.fromEntries(merged.filter(([, it]) => it !== DELETED)) : value;
    }
  }

  create({ _id: id, type, name, system = {} }) {
    if (this.items.some((it) => it.id === id)) throw new Error(`${this.name} is given ${name} twice.`);
    this.add(type, name, { ...system, id });
  }
}

function draftOf(actor, { skill, ...terms }) {
  return { actor: actor.uuid, skill: skill && actor.item(skill).id, ...terms };
}

function declarationOf(declaration) {
  if (typeof declaration !== "string") return { kind: "complication", ...declaration };
  const harm = parseHarm(declaration);
  return harm ? { kind: "harm", harm } : { kind: "complication", text: declaration };
}

/** One user. Each method sends the commands that the matching click sends. */
class Seat {
  connected = true;

  constructor(table, name, isGM) {
    Object.assign(this, { table, name, isGM, id: table.newId() });
  }

  get snapshot() {
    return this.table.snapshotFor(this);
  }

  /** All that this user's screens are given. */
  get seen() {
    return seenBy(this.viewer);
  }

  get viewer() {
    return { snapshot: this.snapshot, standIns: STAND_INS, withoutSecretBlocks: (html) => html };
  }

  send(action, fields = {}) {
    return this.table.carryOut({ action, ...fields }, this);
  }

  open(actor, { mode, ...terms } = {}) {
    const card = this.table.newId();
    this.send("openSave", { saves: [{ card, draft: draftOf(actor, terms) }], mode });
    return card;
  }

  roll(card, dice, { against, mode = "public", ...seen } = {}) {
    const save = this.table.cards.has(card) && this.table.save(card);
    this.send("sendDice", {
      card,
      revision: 0,
      mod: 0,
      ...(save && rollingCommand(card, save)),
      dice,
      against,
      mode,
      ...seen,
    });
    return card;
  }

  throws(actor, dice, { against, mode, ...terms } = {}) {
    return this.roll(this.open(actor, terms), dice, { against, mode });
  }

  declareAll(blows, { on, after = [], ...more }) {
    const cards = blows.map((declaration) => ({ ...declarationOf(declaration), card: this.table.newId() }));
    const targets = [on].flat().map((it) => it.uuid);
    this.send("declare", { blows: cards, targets, causes: [after].flat(), ...more });
    return cards.map((it) => it.card);
  }

  declare(declaration, options) {
    return this.declareAll([declaration], options)[0];
  }

  accept(card, actor, { grit = true } = {}) {
    this.send("accept", { card, actor: actor.uuid, grit });
  }

  claim(card, actor, terms = {}) {
    this.send("resist", { card, draft: draftOf(actor, terms) });
  }

  /** At a rating of 0 unless a Skill is named, so that `DICE` mean what they say. */
  resist(card, actor, dice, { against, ...terms } = {}) {
    this.claim(card, actor, "skill" in terms ? terms : { untrained: "Endure", ...terms });
    this.roll(card, dice, { against });
  }

  soften(card, edits = {}) {
    this.send("soften", { card, edits });
  }

  propose(save, name, replaces, inPrivate) {
    const card = this.table.newId();
    this.send("propose", { card, save, name, replaces, inPrivate });
    return card;
  }

  consent = (card) => this.send("vote", { card, consents: true });
  object = (card) => this.send("vote", { card, consents: false });
  land = (card) => this.send("land", { card });
  withdraw = (card) => this.send("withdraw", { card });
  undo = (card) => this.send("undo", { card });
  rest = (...actors) => this.send("longRest", { actors: actors.map((it) => it.uuid) });
}

class Table {
  users = [];
  actors = new Map();
  tokens = [];
  activeMap = "first";
  /** By map: the numbers that it stores for its tokens. */
  numbers = {};
  cards = new Map();
  /** Who may see each card that is not public. */
  whispers = new Map();
  /** The ids of the Items that are secret, or were when they were deleted. */
  madeSecret = new Set();
  /** By card: the commands that have changed it. */
  seen = new Map();
  plans = { plan: null, done: [] };
  kinds = KINDS;
  /** Called with each Step before it is carried out. */
  onStep = () => {};
  #ids = 0;

  constructor(house) {
    this.house = { cap: null, opposed: false, payOnSuccess: false, ...house };
  }

  newId() {
    return String(++this.#ids).padStart(16, "x");
  }

  seat(name, { isGM = false } = {}) {
    const seat = new Seat(this, name, isGM);
    this.users.push(seat);
    return seat;
  }

  actor(name, type, fields = {}) {
    const sheet = new Sheet(this, name, type, fields);
    this.actors.set(sheet.uuid, sheet);
    return sheet;
  }

  #toNumber(map) {
    return this.tokens
      .filter((it) => it.map === map)
      .map(({ uuid, name, hidden, sheet }) => {
        const copies = [...this.actors.values()].filter(
          (it) => `Actor.${it.copyOf}` === (sheet.base ?? sheet).uuid,
        );
        return {
          key: sheet.base ? uuid : sheet.uuid,
          name,
          hidden,
          copies: copies.map(({ number }) => number),
        };
      });
  }

  plainToken({ uuid, map, name, hidden, sheet }) {
    const key = sheet.base ? uuid : sheet.uuid;
    const { number } = numbering(this.#toNumber(map), this.numbers[map] ?? []).find(
      (it) => it.key === key && it.name === name,
    );
    return { uuid, name, hidden, number, img: "", actor: sheet.uuid, onActiveMap: map === this.activeMap };
  }

  /** Stores what lifecycle/remembering.ts stores after a change to the tokens. */
  remember() {
    const { activeMap: map } = this;
    this.numbers[map] = numbersToKeep(this.#toNumber(map), this.numbers[map] ?? []);
    for (const { sheet } of this.tokens) {
      const npc = sheet.base ?? sheet;
      if (npc.type !== "character") npc.update(toRemember(stagedOf(npc.recordFor(this.users[0])), npc) ?? {});
    }
  }

  editToken(token, fields) {
    Object.assign(token, fields);
    this.remember();
  }

  deleteToken(token) {
    this.tokens = this.tokens.filter((it) => it !== token);
    if (token.sheet.base) this.actors.delete(token.sheet.uuid);
    this.remember();
  }

  activate(map) {
    this.activeMap = map;
    this.remember();
  }

  /** The card as the rules read it. */
  card = (id, snapshot = this.snapshotFor(this.users[0])) =>
    this.cards.has(id) ? frozen(upToDate(this.cards.get(id), snapshot)) : undefined;
  isAway = (user) => {
    const own = [...this.actors.values()].filter(({ owners }) => owners.some(({ id }) => id === user));
    return own.length > 0 && own.every(({ away }) => away);
  };
  state = (id) => this.card(id).state;
  status = (id) => this.state(id).status;
  save = (id) => saveOn(this.card(id));
  reading = (id) => readingOf(this.save(id));

  deleteActor(actor) {
    for (const token of actor.tokens) this.deleteToken(token);
    this.actors.delete(actor.uuid);
  }

  /** The keeper then pays any Grit that only waited for a deleted consequence. */
  deleteCard(id) {
    const { type, state } = this.cards.get(id);
    this.cards.delete(id);
    if (type !== "consequence") return;
    this.users.find((it) => it.isGM).send("payOwedGrit", { saves: throwsDelayedBy(state) });
  }

  snapshotFor(user, commandId = "") {
    const person = ({ id, name, isGM }) => ({ id, name, isGM });
    const cards = (wanted) =>
      frozen([...this.cards.values()].filter(wanted).map(({ id }) => snapshot.card(id)));
    const actor = memoised((uuid) => this.actors.get(uuid)?.seenBy(user));
    const plain = (sheets) => Object.freeze([...new Set(sheets)].map(({ uuid }) => actor(uuid)));
    const directory = (wanted) => plain([...this.actors.values()].filter((it) => !it.base && wanted(it)));
    const snapshot = frozen({
      sender: person(user),
      commandId,
      now: 1,
      house: { ...this.house },
      kinds: [...this.kinds],
      connected: () => frozen(this.users.filter((it) => it.connected).map(person)),
      actor,
      actorsAtTable: () => directory(({ type, inPlay }) => type === "character" || inPlay),
      actorsInPlay: () => directory(({ inPlay }) => inPlay),
      actorsOnMap: () =>
        plain(this.tokens.filter(({ map }) => map === this.activeMap).map(({ sheet }) => sheet)),
      allActors: () => directory(() => true),
      isGM: (id) => this.users.some((it) => it.id === id && it.isGM),
      isAway: this.isAway,
      wasSecret: (_holder, id) => this.madeSecret.has(id),
      card: memoised((id) => this.card(id, snapshot)),
      sight: (id) => {
        if (!this.cards.has(id)) return "hidden";
        if (!this.whispers.has(id)) return "public";
        return this.whispers.get(id).includes(user.id) ? "private" : "hidden";
      },
      followers: (id) => cards((card) => linksOf(card).includes(id)),
      waiting: () => cards(waits).filter(waits),
      forGMToAnswer: (latest = Infinity) => cards(isForGMToAnswer).slice(-latest),
      resistsClaimedBy: (uuid) => cards((card) => claimantOf(card) === uuid).length,
      timeOf: (id) => [...this.cards.keys()].indexOf(id),
      latest: (count) => frozen(cards(() => true).slice(-count)),
    });
    return snapshot;
  }

  /** What keeper/ reads of the world. */
  store = {
    actor: (uuid) => {
      const sheet = this.actors.get(uuid);
      const items = sheet?.items.map((system) => ({ _id: system.id, sort: 0, system }));
      return sheet && { type: sheet.type, system: sheet, items };
    },
    message: (id) =>
      this.cards.has(id)
        ? { whisper: this.whispers.get(id) ?? [], seen: this.seen.get(id) ?? [] }
        : undefined,
    token: (uuid) => this.tokens.find((it) => it.uuid === uuid),
    hasFollowers: (id) => [...this.cards.values()].some((card) => linksOf(card).includes(id)),
    gmIds: () => this.users.filter(({ isGM }) => isGM).map(({ id }) => id),
    snapshot: (user, commandId) =>
      this.snapshotFor(
        this.users.find(({ id }) => id === user),
        commandId,
      ),
    plans: () => this.plans,
    messageData: ({ card }, seen) => ({ system: card.state, seen }),
    speakerOf: () => ({}),
    wallClock: () => 0,
    deleting: (keys) => Object.fromEntries(keys.map((key) => [key, DELETED])),
  };

  carryOut(sent, user) {
    const id = this.newId();
    const steps = decide(frozen(readCommand(sent)), this.snapshotFor(user, id));
    return this.write(steps, id);
  }

  write(steps, id = this.newId()) {
    steps.forEach((step) => this.onStep(step));
    const writes = stillToMake(this.store, writesOf({ id, steps }));
    for (const operation of operationsFor(this.store, writes)) this.apply(operation);
    if (this.tokens.length) this.remember();
    return steps;
  }

  /** Does what Foundry does with one of the keeper's operations. */
  apply(operation) {
    const { documentName, parent, data = [], updates = [], ids = [] } = structuredClone(operation);
    const holder = this.actors.get(parent);
    const sheetOf = (id) => this.actors.get([parent, "Actor", id].filter(Boolean).join("."));
    if (documentName === "ChatMessage") for (const it of [...data, ...updates]) this.#writeMessage(it);
    if (documentName === "Token")
      for (const { _id, hidden } of updates) this.store.token(`${parent}.Token.${_id}`).hidden = hidden;
    if (documentName === "Item") {
      for (const item of data) holder.create(item);
      for (const { _id: id, system } of updates) holder.edit({ id }, system);
      for (const id of ids) holder.remove({ id });
    }
    if (documentName === "Actor") {
      for (const source of data) this.#createActor(source);
      for (const { _id, system } of updates) sheetOf(_id).update(system);
      for (const id of ids) this.deleteActor(sheetOf(id));
    }
  }

  #createActor({ _id, name, type, system, items = [], prototypeToken }) {
    const knownAs = prototypeToken?.name === name ? undefined : prototypeToken?.name;
    const sheet = this.actor(name, type, { ...system, knownAs, uuid: `Actor.${_id}` });
    for (const item of items) sheet.create(item);
  }

  #writeMessage({ _id: id, type = this.cards.get(id).type, system, seen, whisper }) {
    if (system) this.cards.set(id, frozen({ id, type, state: system }));
    if (seen) this.seen.set(id, seen);
    if (whisper?.length) this.whispers.set(id, whisper);
    else if (whisper) this.whispers.delete(id);
  }
}

/** A GM and three players at the gorge. Ann plays Elsie, Ben plays Bram and Cy plays Cora; none has Grit. */
export function scene(house = {}) {
  const table = new Table(house);
  const gm = table.seat("GM", { isGM: true });
  const [ann, ben, cy] = ["Ann", "Ben", "Cy"].map((name) => table.seat(name));

  const elsie = table.actor("Elsie", "character", { owners: [ann] });
  elsie.add("skill", "Sneak");
  elsie.add("skill", "Exert", { rating: 2 });
  for (const name of ["Strong", "Steady Hands", "Afraid of Heights"]) elsie.add("fact", name);
  elsie.add("gear", "Rope");
  const bram = table.actor("Bram", "character", { owners: [ben] });
  bram.add("skill", "Exert", { rating: 1 });
  bram.add("fact", "Strong");
  bram.add("fact", "Deserter", { secret: true });
  const cora = table.actor("Cora", "character", { owners: [cy] });
  cora.add("fact", "Clumsy");

  const troll = table.actor("Troll", "npc", { modifier: 2 });
  troll.add("fact", "Slow");
  troll.add("fact", "Fears Fire", { secret: true });
  const gorge = table.actor("Gorge", "situation", { inPlay: true });
  gorge.add("fact", "High Wind", { lasting: false });
  return { table, gm, ann, ben, cy, elsie, bram, cora, troll, gorge };
}
