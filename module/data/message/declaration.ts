// How a consequence's declaration is stored on its card, and how a threat is stored on its Item or in a Save's stakes.
import { type Declaration, SEVERITIES } from "../../rules/model/consequence.ts";
import type { ConsequenceDetails } from "../../rules/model/details.ts";
import type { Threat } from "../../rules/model/threat.ts";
import { choice, flag, group, groupOrNull, groups, list, type Schema, text, who, whole } from "./fields.ts";

const shared = (): Schema<ConsequenceDetails & { kind: string }> => ({
  // Not a choice: a card or a threat must still open after the module that added its kind is gone.
  kind: text(),
  text: text(),
  resistWith: text(),
});

export const declarationFields = (): Schema<Declaration> => ({
  ...shared(),
  severity: choice(SEVERITIES),
  targets: groups(who()),
  harm: groupOrNull({ level: whole(1), name: text() }),
  gear: groups({ holder: group(who()), id: text(), name: text() }),
  fact: groupOrNull({ name: text(), lasting: flag(), on: groups(who()) }),
  tick: groupOrNull({ holder: group(who()), id: text(), name: text(), secret: flag(), by: whole() }),
});

/** A threat has no targets yet, so its effects name gear and clocks that are only found when it is declared. */
export const threatFields = (): Schema<Omit<Threat, "name">> => ({
  ...shared(),
  severity: text(),
  harm: group({ level: whole(1), name: text() }),
  gear: list(text()),
  fact: group({ name: text(), lasting: flag(), on: list(text()) }),
  tick: group({ clock: text(), by: whole() }),
});
