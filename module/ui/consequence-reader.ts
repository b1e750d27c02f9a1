// Says beside a field what its line will make as a consequence, or as stakes.
import { kindOf } from "../data/kinds.ts";
import { t } from "../foundry/words.ts";
import type { TypedConsequence } from "../text/consequence.ts";
import { ensureSound } from "../text/items.ts";
import { ensureNoSecret } from "../text/marks.ts";
import { readConsequenceField } from "../text/typed.ts";
import { harmTitle } from "../world/titles.ts";
import type { Reader } from "./readings.ts";

function describe({ kind = "", severity, level, text: name, clock }: TypedConsequence): string {
  ensureNoSecret(name);
  if (level !== undefined) ensureSound({ type: "harm", level, name });
  const what =
    level === undefined
      ? t("FG.Summary.Line", { who: kindOf(kind).label, what: name })
      : harmTitle({ level, name });
  const title = clock ? `${what} → ${clock}` : what;
  return severity ? t("FG.Summary.Card", { title, status: t(`FG.Severity.${severity}`) }) : title;
}

export const CONSEQUENCE_READER: Reader<TypedConsequence> = {
  read: readConsequenceField,
  describe: ({ makes }) => makes.map(describe).join(),
};
