import { deepClone, type Data } from "../../common/objects.ts";
import { CONFIG } from "../core/globals.ts";
import { notImplemented } from "../core/strict.ts";

export interface DieResult {
  result: number;
  active: boolean;
  discarded?: boolean;
  rerolled?: boolean;
}
interface TermData {
  number?: number;
  faces?: number;
  operator?: string;
  method?: string;
  modifiers?: string[];
  results?: DieResult[];
  options?: Data;
}

export abstract class RollTerm {
  options: Data;
  _evaluated = false;
  abstract readonly expression: string;
  abstract readonly total: number | string | undefined;

  constructor({ options = {} }: TermData = {}) {
    this.options = options;
  }

  get flavor() {
    return String(this.options.flavor ?? "");
  }
  get formula() {
    return this.flavor ? `${this.expression}[${this.flavor}]` : this.expression;
  }

  toJSON(): Data {
    const { _evaluated, ...fields } = this;
    return deepClone({ class: this.constructor.name, evaluated: _evaluated, ...fields });
  }

  static fromData(data: Data): RollTerm {
    const Term =
      [Die, NumericTerm, OperatorTerm].find(({ name }) => name === data.class) ??
      notImplemented(`the roll term ${String(data.class)}`);
    return Object.assign(new Term(deepClone(data)), { _evaluated: data.evaluated ?? true });
  }
}

export class NumericTerm extends RollTerm {
  number: number;

  constructor(data: TermData) {
    super(data);
    this.number = Number(data.number);
  }

  get expression() {
    return String(this.number);
  }
  get total() {
    return this.number;
  }
}

export class OperatorTerm extends RollTerm {
  operator: string;

  constructor(data: TermData) {
    super(data);
    this.operator = String(data.operator);
  }

  get expression() {
    return ` ${this.operator} `;
  }
  get total() {
    return this.operator;
  }
}

export class DiceTerm extends RollTerm {
  number: number;
  faces: number;
  /** How its dice were rolled, if not by Foundry: "manual" for those entered by hand. */
  method: string | undefined;
  modifiers: string[];
  results: DieResult[];

  constructor(data: TermData = {}) {
    super(data);
    this.number = data.number ?? 1;
    this.faces = data.faces ?? 6;
    this.method = data.method;
    this.modifiers = data.modifiers ?? [];
    this.results = data.results ?? [];
    this._evaluated = this.results.length > 0;
  }

  get expression() {
    return `${this.number}d${this.faces}${this.modifiers.join("")}`;
  }
  get values() {
    return this.results.filter(({ active }) => active).map(({ result }) => result);
  }
  get total() {
    return this._evaluated ? this.values.reduce((sum, value) => sum + value, 0) : undefined;
  }

  /** A low draw is a high face: to fix a face, draw `1 - (face - 0.5) / faces`. */
  mapRandomFace(uniform: number) {
    return Math.ceil((1 - uniform) * this.faces);
  }
  randomFace() {
    return this.mapRandomFace(CONFIG.Dice.randomUniform());
  }

  async evaluate({ minimize = false, maximize = false } = {}) {
    if (this.number > 999) throw new Error("A term may not have more than 999 dice.");
    const face = () => {
      if (minimize) return 1;
      return maximize ? this.faces : this.randomFace();
    };
    const roll = () => this.results.push({ result: face(), active: true });
    while (this.results.length < this.number) roll();
    for (const modifier of this.modifiers) {
      const [, kind, count] =
        /^(kh|kl|k|r)(\d*)$/.exec(modifier) ?? notImplemented(`the dice modifier ${modifier}`);
      const amount = Number(count || 1);
      const active = this.results.filter((die) => die.active);
      if (kind === "r") {
        for (const die of active.filter(({ result }) => result === amount)) {
          Object.assign(die, { active: false, rerolled: true });
          roll();
        }
      } else {
        active.sort((a, b) => (kind === "kl" ? a.result - b.result : b.result - a.result));
        for (const die of active.slice(amount)) Object.assign(die, { active: false, discarded: true });
      }
    }
    this._evaluated = true;
    return this;
  }
}

export class Die extends DiceTerm {}

/** Sums of dice and numbers, each with an optional [flavor]. */
export function parseTerms(formula: string): RollTerm[] {
  const token = /\s*(?:([+-])|(?:(\d*)d(\d+)((?:[a-z]+\d*)*)|(\d+(?:\.\d+)?))(?:\[([^\]]*)\])?)\s*/iy;
  const terms: RollTerm[] = [];
  while (token.lastIndex < formula.length) {
    const [, operator, count, faces, modifiers, number, flavor] =
      token.exec(formula) ?? notImplemented(`the roll formula "${formula}"`);
    const options = flavor ? { flavor } : {};
    const last = terms.at(-1);
    if (operator && last instanceof OperatorTerm) last.operator = last.operator === operator ? "+" : "-";
    else if (operator) terms.push(new OperatorTerm({ operator }));
    else if (last && !(last instanceof OperatorTerm))
      throw new Error(`The roll formula "${formula}" is not valid.`);
    else if (number) terms.push(new NumericTerm({ number: Number(number), options }));
    else
      terms.push(
        new Die({
          number: Number(count || 1),
          faces: Number(faces),
          modifiers: [...(modifiers?.match(/[a-z]+\d*/gi) ?? [])],
          options,
        }),
      );
  }
  if (terms.at(-1) instanceof OperatorTerm) throw new Error(`The roll formula "${formula}" is not valid.`);
  return terms;
}
