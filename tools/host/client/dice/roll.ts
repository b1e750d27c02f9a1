import { asData, asList, getProperty, type Data } from "../../common/objects.ts";
import { h } from "../core/dom.ts";
import { CONFIG, game, getDocumentClass } from "../core/globals.ts";
import { lacks, notImplemented } from "../core/strict.ts";
import { applyMode, currentMode, MODE, MODE_KEY, modeIn } from "../documents/message-modes.ts";
import { DiceTerm, OperatorTerm, parseTerms, RollTerm } from "./terms.ts";

function sumOf(terms: RollTerm[]): number {
  let [total, sign] = [0, 1];
  for (const term of terms) {
    if (term instanceof OperatorTerm) sign = term.operator === "-" ? -1 : 1;
    else total += sign * Number(term.total);
  }
  return total;
}

export class Roll {
  data: Data;
  options: Data;
  terms: RollTerm[];
  _formula: string;
  _total: number | undefined;
  _evaluated = false;

  constructor(formula = "", data: Data = {}, options: Data = {}) {
    if (typeof formula !== "string") throw new Error("A roll formula must be a string.");
    this.data = data;
    this.options = options;
    this.terms = parseTerms(
      formula.replace(/@([\w.-]+)/g, (_, path: string) => String(getProperty(data, path) ?? 0)).trim(),
    );
    this._formula = this.formula;
  }

  static get defaultImplementation() {
    return CONFIG.Dice.rolls[0] ?? Roll;
  }
  static create(formula: string, data?: Data, options?: Data) {
    return new this.defaultImplementation(formula, data, options);
  }

  static validate(formula: string): boolean {
    try {
      return new Roll(formula).terms.length > 0;
    } catch {
      return false;
    }
  }

  get formula() {
    return this.terms
      .map((term) => term.formula)
      .join("")
      .trim();
  }
  get dice() {
    return this.terms.filter((term) => term instanceof DiceTerm);
  }
  get total() {
    return this._total;
  }
  get result() {
    return this.terms.map((term) => term.total).join(" ");
  }
  get isDeterministic() {
    return this.dice.length === 0;
  }

  async evaluate(options: Data = {}): Promise<this> {
    if (this._evaluated)
      throw new Error(`The ${this.constructor.name} has already been evaluated and is now immutable`);
    this._evaluated = true;
    await undefined;
    for (const term of this.terms) {
      if (term instanceof DiceTerm && !term._evaluated) await term.evaluate(options);
      term._evaluated = true;
    }
    this._total = sumOf(this.terms);
    return this;
  }

  roll(options?: Data) {
    return this.evaluate(options);
  }
  clone() {
    return new (this.constructor as typeof Roll)(this._formula, this.data, this.options);
  }
  reroll(options?: Data) {
    return this.clone().evaluate(options);
  }

  toJSON(): Data {
    const { options, _formula: formula, _total: total, _evaluated: evaluated } = this;
    return {
      class: this.constructor.name,
      options,
      dice: [],
      formula,
      terms: this.terms.map((term) => term.toJSON()),
      total,
      evaluated,
    };
  }

  static fromData(data: Data): Roll {
    if (data.class && data.class !== this.name) {
      const type = CONFIG.Dice.rolls.find(({ name }) => name === data.class);
      if (!type) throw new Error(`Unable to recreate ${String(data.class)} instance from provided data`);
      return type.fromData(data);
    }
    const roll = new this(String(data.formula), asData(data.data), asData(data.options));
    roll.terms = asList(data.terms).map((term) => RollTerm.fromData(term));
    if (data.evaluated ?? true) Object.assign(roll, { _total: data.total, _evaluated: true });
    return roll;
  }

  static fromTerms(terms: RollTerm[], options: Data = {}): Roll {
    if (!terms.every((term) => term._evaluated))
      notImplemented("Roll.fromTerms with terms that are not evaluated");
    const roll = new this(terms.map((term) => term.formula).join(""), {}, options);
    return Object.assign(roll, { terms, _total: sumOf(terms), _evaluated: true });
  }

  static fromJSON(json: string) {
    return this.fromData(JSON.parse(json) as Data);
  }

  async render({ isPrivate = false } = {}): Promise<string> {
    if (!this._evaluated) await this.evaluate();
    const faces = this.dice
      .flatMap(({ results }) => results)
      .map(({ result, active }) =>
        h("li", { class: active ? "roll die" : "roll die discarded" }, String(result)),
      );
    const result = h(
      "div",
      { class: "dice-result" },
      h("div", { class: "dice-formula" }, isPrivate ? "???" : this._formula),
      !isPrivate && h("ol", { class: "dice-rolls" }, ...faces),
      h("div", { class: "dice-total" }, isPrivate ? "?" : String(this.total)),
    );
    return h("div", { class: "dice-roll" }, result).outerHTML;
  }

  async toMessage(given: Data = {}, options: Data = {}) {
    const mode = modeIn(options) ?? currentMode();
    if (!this._evaluated) await this.evaluate({ allowInteractive: mode !== MODE.blind });
    const data = { author: game.userId, content: String(this.total), ...given, rolls: [this] };
    const Message = getDocumentClass("ChatMessage");
    return options.create === false
      ? new Message(applyMode(data, mode)).toObject()
      : Message.create(data, { [MODE_KEY]: mode });
  }
}
lacks(Roll.prototype, "Roll#", "evaluateSync alter getTooltip toAnchor resetFormula");
lacks(Roll, "Roll.", "parse simulate safeEval replaceFormulaData");
