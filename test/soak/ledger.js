// The rules of play, written a second time and without the system's code. It is told what each user did, and
// never reads a card or an actor.

/** S3. */
export function resultOf([first, second], mod) {
  const roll = first + second;
  const total = roll + mod;
  if (roll === 12) return "crit";
  if (roll === 2) return "fumble";
  if (total === 7) return "seven";
  if (total > 7) return total > 11 ? "crit" : "pass";
  return total < 3 ? "fumble" : "failure";
}

export const failed = ({ result }) => result === "failure" || result === "fumble";

export const pending = ({ status }) => ["open", "claimed", "resisted"].includes(status);

const counts = ({ status }) => status !== "withdrawn" && status !== "undone";

/** C4. */
const borne = (it, thrower) =>
  it.status === "landed" && !it.softened && it.resister !== thrower && !it.declined.has(thrower);

export class Ledger {
  saves = [];
  consequences = [];
  proposals = [];
  /** What has moved the Ogre's clock, in order: `{ by, from? }`. */
  ticks = [];
  copies = 0;
  side = "foe";
  /** Each is `{ toRoll, rolled?, isLeft? }`, where a side is `{ id, thrower }`. */
  contests = [];

  /** A character is `{ name, grit, harm, facts }`; each Harm and Fact is `{ name, from? }`. */
  constructor(characters) {
    this.characters = characters;
    for (const it of characters) Object.assign(it, { changes: [{ by: it.grit }], turns: 0 });
  }

  /** C1: Grit is what the changes since the last rest come to, without those that were taken back. */
  changeGrit(character, change) {
    if (!character.changes.includes(change)) character.changes.push(change);
    character.grit = character.changes.reduce(
      (grit, { by, undone }) => (undone ? grit : Math.max(0, grit + by)),
      0,
    );
    return change;
  }

  /** C5. */
  rest(character) {
    Object.assign(character, { grit: 0, changes: [] });
  }

  /** Whether the change was still within reach. */
  #takeBack(character, change) {
    return (
      character?.changes.includes(change) &&
      this.changeGrit(character, Object.assign(change, { undone: true }))
    );
  }

  expected() {
    const names = (some) => some.map(({ name }) => name).sort();
    const ogre = (value) => ({
      grit: 0,
      harm: [],
      facts: [],
      clocks: [`Alarm ${value}`],
      side: this.side,
      turns: 0,
    });
    return Object.fromEntries([
      ...this.characters.map(({ name, grit, harm, facts, turns }) => [
        name,
        { grit, harm: names(harm), facts: names(facts), clocks: [], side: "foe", turns },
      ]),
      ["Ogre", ogre(this.alarm())],
      ...Array.from({ length: this.copies }, (_, index) => [`Ogre ${index + 1}`, ogre(0)]),
    ]);
  }

  /** X2. */
  alarm = (more = 0) =>
    [...this.ticks, { by: more }].reduce((value, { by }) => Math.max(0, Math.min(8, value + by)), 0);

  declare(consequence) {
    const { targets, save } = consequence;
    // C4: whoever failed gets to answer, also when it falls on others.
    const waiting = new Set([...targets, ...(save && failed(save) ? [save.thrower] : [])]);
    this.consequences.push({ ...consequence, status: "open", waiting, declined: new Set() });
  }

  /** C9. */
  accept(consequence, character, takesGrit) {
    consequence.waiting.delete(character);
    if (!takesGrit) consequence.declined.add(character);
    if (consequence.status === "open" && !consequence.waiting.size) this.land(consequence);
  }

  /** C2, C3. */
  land(consequence) {
    const { targets, harm, fact } = consequence;
    consequence.status = "landed";
    consequence.landedIn = consequence.save?.thrower.changes;
    if (consequence.by) this.ticks.push({ by: consequence.by, from: consequence });
    for (const target of targets) {
      if (harm) target.harm.push({ name: `${harm.level} ${harm.name}`, from: consequence });
      if (fact) target.facts.push({ name: fact.name, passing: !fact.lasting, from: consequence });
    }
    this.#reward(consequence.save);
  }

  /** C6: Grit that a claim has not already spoken for. */
  spareGrit(character) {
    return (
      character.grit -
      this.consequences.filter((it) => it.status === "claimed" && it.claimant === character).length
    );
  }

  /** C6, C8. */
  resist(consequence, result) {
    Object.assign(consequence, { status: "resisted", resister: consequence.claimant, result });
    consequence.payment = this.changeGrit(consequence.resister, { by: -1 });
    if (failed({ result })) this.land(consequence);
  }

  /** C7. */
  soften(consequence) {
    const steps = consequence.result === "crit" ? 2 : 1;
    const left =
      (consequence.harm?.level ?? Math.max(consequence.by, consequence.severity === "severe" ? 2 : 1)) -
      steps;
    consequence.softened = true;
    consequence.status = "avoided";
    if (left < 1) return;
    consequence.by = Math.max(0, consequence.by - steps);
    if (consequence.harm) consequence.harm = { ...consequence.harm, level: left };
    this.land(consequence);
  }

  withdraw(consequence) {
    consequence.status = "withdrawn";
    this.#reward(consequence.save);
    this.#takeBack(consequence.resister, consequence.payment);
  }

  undo(consequence) {
    const { save, targets, resister } = consequence;
    const hadEarned = save && borne(consequence, save.thrower);
    consequence.status = "undone";
    this.ticks = this.ticks.filter(({ from }) => from !== consequence);
    for (const target of targets) {
      target.harm = target.harm.filter(({ from }) => from !== consequence);
      target.facts = target.facts.filter(({ from }) => from !== consequence);
    }
    const isEarned = () => this.#of(save).some((it) => borne(it, save.thrower));
    if (save?.paid && hadEarned && !isEarned() && this.#takeBack(save.thrower, save.gain)) save.paid = false;
    this.#reward(save);
    this.#takeBack(resister, consequence.payment);
  }

  deleteCard(consequence) {
    this.consequences = this.consequences.filter((it) => it !== consequence);
    this.#refundIfResisted(consequence);
    this.#reward(consequence.save);
  }

  /** C6: a Resist whose consequence is deleted before Confirm has bought nothing. */
  #refundIfResisted({ status, resister, payment }) {
    if (status === "resisted") this.#takeBack(resister, payment);
  }

  clearLog() {
    for (const consequence of this.consequences) this.#refundIfResisted(consequence);
    this.contests = [];
    Object.assign(this, { saves: [], consequences: [], proposals: [] });
  }

  /** S6. */
  count(proposal, closed = false) {
    const { save, name, seats, consents, objections } = proposal;
    const refused = 2 * objections > seats;
    if (!refused && !closed && 2 * consents < seats) return;
    this.proposals = this.proposals.filter((it) => it !== proposal);
    save.teaches = refused;
    if (!refused) save.thrower.facts.push({ name });
  }

  #of(save) {
    return this.consequences.filter((it) => it.save === save && counts(it));
  }

  /** C4. */
  #reward(save) {
    if (!save || !failed(save) || save.paid) return;
    const { thrower } = save;
    const all = this.#of(save);
    // A rest since they all landed would have taken it.
    if (!all.every((it) => borne(it, thrower)) || !all.some((it) => it.landedIn === thrower.changes)) return;
    save.paid = true;
    save.gain = this.changeGrit(
      thrower,
      thrower.changes.includes(save.gain) ? Object.assign(save.gain, { undone: false }) : { by: 1 },
    );
  }
}
