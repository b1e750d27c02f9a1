// The Save window's label and number fields, for a bonus or penalty that is not a Fact.
import { unlessRefused } from "../../rules/basics/refusal.ts";
import { visible } from "../../rules/basics/typography.ts";
import { bonus as aBonus, type Bonus } from "../../rules/model/commands.ts";
import type { Save } from "../../rules/model/save.ts";
import { withBonus } from "../../rules/save/terms.ts";
import { parseBonus, parseNumber } from "../../text/numbers.ts";
import { sendingDrafts } from "../../ui/drafts.ts";
import { formValues } from "../../ui/forms.ts";
import type { Seen } from "../../world/seen.ts";

type Typed = Record<"label" | "value", string>;
type Add = (bonus: Bonus) => unknown;

export class NumberBox {
  private constructor(readonly form: HTMLElement) {}

  static in(root: HTMLElement | undefined): NumberBox | undefined {
    const form = root?.querySelector<HTMLElement>(".fg-numbers");
    return form ? new NumberBox(form) : undefined;
  }

  get #typed(): Typed {
    return formValues<Typed>(this.form);
  }

  /** The typed bonus, or undefined if the fields do not make a valid one. */
  get #bonus(): Bonus | undefined {
    const { label, value } = this.#typed;
    return unlessRefused(() => aBonus(parseBonus(label, value), "bonus"));
  }

  get isEmpty(): boolean {
    const { label, value } = this.#typed;
    return !visible(label + value);
  }

  /** A number that is typed but not yet added will count in the roll, so the Mod and the odds include it. */
  countedIn(save: Save, seen: Seen): Save {
    const bonus = this.#bonus;
    return (bonus && save.status === "open" && unlessRefused(() => withBonus(save, bonus, seen))) || save;
  }

  async add(add: Add, number = this.#typed.value): Promise<void> {
    const bonus = parseBonus(this.#typed.label, number);
    await sendingDrafts([...this.form.querySelectorAll("input")], async () => add(bonus));
  }

  /** A quick button's number takes the typed label. If another number is typed, it is added as a separate bonus. */
  async addQuick(add: Add, number: string): Promise<void> {
    const value = parseNumber(number);
    const bonus = this.#bonus;
    const isBeside = bonus ? bonus.value !== value : this.#typed.value.trim();
    await (isBeside ? add({ label: "", value }) : this.add(add, number));
  }
}
