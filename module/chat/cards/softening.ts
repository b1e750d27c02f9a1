// C7: the form on a consequence's card in which the GM says what is left of it after a successful Resist.
import { send } from "../../commands/sending.ts";
import { t } from "../../foundry/words.ts";
import { severityOfHarm, suggestedSoftening } from "../../rules/consequence/declaration.ts";
import { objectionTo } from "../../rules/decide.ts";
import type { Edits } from "../../rules/model/commands.ts";
import type { Consequence } from "../../rules/model/consequence.ts";
import { readingOf } from "../../rules/model/save.ts";
import { harmIn } from "../../text/consequence.ts";
import { formValues } from "../../ui/forms.ts";
import type { Seen } from "../../world/seen.ts";
import { inForm } from "./handlers.ts";

/** C7: the suggested softening, in a form that the GM confirms or edits. */
export function softeningView(card: string, { declared, resist }: Consequence, seen: Seen) {
  if (resist?.status !== "rolled" || objectionTo({ action: "soften", card, edits: { avoid: true } }, seen))
    return false;
  const suggestion = suggestedSoftening(declared, readingOf(resist).result);
  const levels = Array.from({ length: declared.harm?.level ?? 0 }, (_, index) => index + 1).reverse();
  const lesser = declared.harm
    ? levels.map((level) => ({ value: level, label: t("FG.Harm.LevelOnly", { level }) }))
    : [{ value: "minor", label: t("FG.Severity.minor") }];
  return {
    choices: [...lesser, { value: "avoid", label: t("FG.Status.consequence.avoided") }],
    suggested: suggestion ? (suggestion.harm?.level ?? "minor") : "avoid",
    harm: declared.harm,
    text: declared.text,
    gear: declared.gear.length > 0,
    fact: declared.fact,
    tick: declared.tick && {
      name: declared.tick.name,
      choices: Array.from({ length: declared.tick.by + 1 }, (_, by) => ({ value: by, label: by })),
      suggested: suggestion?.tick?.by ?? 0,
    },
  };
}

interface Softening {
  to: string;
  text: string;
  instead: string;
  name?: string;
  gear?: boolean;
  fact?: boolean;
  ticks?: string;
}

/** C7: reads the softening form. An empty text clears a Harm's text, but any other consequence keeps the text it had. */
function softeningOn(button: HTMLElement): Edits {
  const { to, text, instead, name = "", gear, fact, ticks } = formValues<Softening>(button);
  if (to === "avoid") return { avoid: true, text: instead };
  const spared = {
    gear: gear ? undefined : [],
    fact: fact ? undefined : { name: "" },
    tick: ticks ? { by: Number(ticks) } : undefined,
  };
  if (to === "minor") return { ...spared, text: text.trim() || undefined, severity: to };
  const harm = harmIn(name) ?? { level: Number(to), name };
  return {
    ...spared,
    text,
    harm,
    severity: severityOfHarm(harm.level) ? undefined : "minor",
  };
}

export const SOFTENING_ACTIONS = {
  soften: inForm((button, card) => send({ action: "soften", card, edits: softeningOn(button) })),
};
