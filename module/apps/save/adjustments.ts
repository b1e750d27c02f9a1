// What each field of the Save window changes in its Save.
import { seenNow } from "../../commands/shown.ts";
import { isTag } from "../../foundry/dom.ts";
import type { Save } from "../../rules/model/save.ts";
import { NO_STAKES } from "../../rules/model/threat.ts";
import { parseNumber } from "../../text/numbers.ts";
import { stakesChoices } from "../../views/threats.ts";
import type { Seen } from "../../world/seen.ts";
import type { Adjustment, Session } from "./session.ts";

export const stakesFor = ({ stakes, foes, thrower }: Save, seen: Seen) =>
  stakesChoices(
    stakes,
    foes.map(({ uuid }) => uuid),
    [thrower.uuid],
    seen,
  );

/** Returns a function that builds this field's adjustment, or undefined if the field changes nothing by itself. */
export function adjustmentBy(
  field: HTMLInputElement | HTMLSelectElement,
  session: Session,
): (() => Adjustment) | undefined {
  const { name, value } = field;
  const checked = isTag(field, "input") && field.checked;
  const seen = seenNow();
  const save = session.save(seen);
  const changes: Record<string, () => Adjustment> = {
    skill: () => ({ skill: value }),
    attempt: () => ({ attempt: value }),
    binary: () => ({ binary: checked }),
    opposed: () => ({ opposed: checked }),
    modifier: () => ({ modifier: parseNumber(value || "0") }),
    hidden: () => ({ stakes: { ...(save?.stakes ?? NO_STAKES), hidden: checked } }),
    stakes() {
      const chosen = save && stakesFor(save, seen).find(({ label }) => label === value);
      return { stakes: { ...(chosen?.threat ?? NO_STAKES), hidden: save?.stakes?.hidden ?? false } };
    },
    foe() {
      const foes = value.split(" ").filter(Boolean);
      const isContest = [save?.thrower.uuid, value].every(
        (uuid) => seen.actor(uuid ?? "")?.type === "character",
      );
      if (isContest) return { foes: [], rival: value };
      return { foes, rival: undefined };
    },
  };
  return changes[name];
}
