import { ANSWERS, type Consequence, GRIT_NOTES, UNDOINGS } from "../../rules/model/consequence.ts";
import { EFFECT_TYPES } from "../../rules/model/effects/index.ts";
import { CardData, commandFields } from "./card.ts";
import { declarationFields } from "./declaration.ts";
import {
  choice,
  choiceOrNull,
  flag,
  group,
  groupOrNull,
  groups,
  type Schema,
  text,
  who,
  whole,
} from "./fields.ts";
import { lackInSave, saveFields } from "./save.ts";

const consequence = (): Schema<Consequence> => ({
  status: choice(["open", "resisting", "resisted", "landed", "avoided", "withdrawn", "undone"]),
  declared: group(declarationFields()),
  parties: groups({ ...who(), answer: choice(ANSWERS) }),
  causes: groups({ save: text(), thrower: group(who()), subject: text(), earns: flag(), rests: whole() }),
  escalates: text(),
  inPrivate: flag(),
  untilShown: flag(),
  group: text(),
  offer: text(),
  gain: flag(),
  resist: groupOrNull(saveFields()),
  softened: groupOrNull(declarationFields()),
  traces: groups({
    type: choice(EFFECT_TYPES),
    holder: group(who()),
    id: text(),
    name: text(),
    level: whole(),
    undoing: choiceOrNull(UNDOINGS),
  }),
  out: groups(who()),
  grit: groups({ holder: group(who()), note: choice(GRIT_NOTES) }),
});

export class ConsequenceData extends CardData<Consequence> {
  static override defineSchema = () => ({ ...commandFields(), ...consequence() });

  static override lackIn = ({ status, resist, softened }: Consequence) => {
    if (status === "open" && resist) return "no Resist";
    if ((status === "resisting" || status === "resisted") && !resist) return "a Resist";
    if (status === "avoided" && !softened) return "a softening";
    return resist ? lackInSave(resist) : undefined;
  };
}
