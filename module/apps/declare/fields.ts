// Reads the Declare window's fields, and lists the choices for them.
import { skillChoices } from "../../foundry/starter-skills.ts";
import { t } from "../../foundry/words.ts";
import { ensure } from "../../rules/basics/refusal.ts";
import { isSituationInPlay, itemsOfType, type PlainActor } from "../../rules/model/actors.ts";
import type { NewDeclaration } from "../../rules/model/commands.ts";
import type { Severity } from "../../rules/model/consequence.ts";
import { type ConsequenceDetails, detailsOf } from "../../rules/model/details.ts";
import { ensureHarmLevel } from "../../rules/model/effects/harm.ts";
import type { PlainItem } from "../../rules/model/items.ts";
import { isNear } from "../../rules/stage/places.ts";
import { harmIn, tickIn } from "../../text/consequence.ts";
import { ensureNoSecret } from "../../text/marks.ts";
import { parseNumber } from "../../text/numbers.ts";
import { itemRefIn, ticked, type CheckedValues } from "../../ui/forms.ts";
import { foesAtHand } from "../../world/foes.ts";
import type { Seen } from "../../world/seen.ts";
import { tickTyped } from "../../world/stakes.ts";

/** A field that is named after one of the `ConsequenceDetails` is passed on as it is. */
export interface DeclareFields extends Partial<ConsequenceDetails> {
  text: string;
  actor: CheckedValues;
  cause: CheckedValues;
  kind: string;
  severity: Severity;
  level: string;
  note: string;
  gear: CheckedValues;
  fact: string;
  on: string;
  lasting: boolean;
  inPrivate: boolean;
  /** The optional fields are rendered only while there is a clock or a holder to choose. */
  clock?: string;
  ticks?: string;
  holder?: string;
}

/** Whom the form's consequence falls on, and what it follows from. */
export function aimOf({ actor, cause }: DeclareFields): Pick<NewDeclaration, "targets" | "causes"> {
  ensure(ticked(actor).length, "noTarget");
  return { targets: ticked(actor), causes: ticked(cause) };
}

/** Whether the GM has put anything into the form. */
export const isFilled = ({ text, fact, clock }: DeclareFields) =>
  Boolean(text.trim() || fact.trim() || clock);

export function declarationIn(fields: DeclareFields): NewDeclaration {
  const { kind, severity, lasting, clock, ticks = "" } = fields;
  const line = tickIn(fields.text.trim());
  const [text, factName] = [line.rest, fields.fact.trim()];
  [text, factName].forEach(ensureNoSecret);
  const declaration: NewDeclaration = { ...detailsOf(fields), kind, text, severity };
  if (factName) declaration.fact = { name: factName, on: fields.on ? [fields.on] : [], lasting };
  if (clock)
    declaration.tick = { clock: itemRefIn(clock), by: ticks.trim() ? parseNumber(ticks) : undefined };
  else if (line.clock) declaration.tick = tickTyped(line, ticked(fields.actor));
  if (kind === "equipment") declaration.gear = ticked(fields.gear).map(itemRefIn);
  if (kind !== "harm") return declaration;
  const typed = harmIn(text);
  if (typed) ensureHarmLevel(typed.level);
  const harm = { level: Number(fields.level), name: typed?.name ?? text };
  ensure(harm.name, "harmName");
  return { ...declaration, harm, text: fields.note };
}

/** The gear, the clocks and the Skills that a consequence for these targets can name, with any that the form `start`s with. */
export function choicesFor(targets: readonly string[], seen: Seen, start?: ReturnType<typeof fieldsFor>) {
  const plainAt = (uuids: Iterable<string>) => [...uuids].flatMap((uuid) => seen.actor(uuid) ?? []);
  const choices = (holders: PlainActor[], wanted: (item: PlainItem) => boolean) =>
    holders.flatMap(({ uuid, name, items }) =>
      items.filter(wanted).map((item) => ({
        value: `${uuid} ${item.id}`,
        label: t("FG.Summary.Line", { who: name, what: item.name }),
        checked: start?.gear.includes(`${uuid} ${item.id}`),
      })),
    );
  const isFar = (it: PlainActor) => Number(it.standing || !isNear(it, targets, seen));
  const inScene = [...seen.actorsInPlay().filter(isSituationInPlay), ...foesAtHand("", seen)].sort(
    (a, b) => isFar(a) - isFar(b),
  );
  const named = [...(start?.gear ?? []), ...(start?.clock ? [start.clock] : [])].map(
    (it) => itemRefIn(it).actor,
  );
  const skills = plainAt(targets).flatMap((actor) =>
    actor.type === "character" ? itemsOfType(actor, "skill") : [],
  );
  return {
    gear: choices(plainAt(new Set([...targets, ...named])), (item) => item.type === "gear" && !item.broken),
    clocks: choices(
      plainAt(new Set([...inScene.map(({ uuid }) => uuid), ...targets, ...named])),
      ({ type }) => type === "clock",
    ),
    skills: skillChoices(skills),
    holders: inScene.map(({ uuid, name }) => ({ value: uuid, label: name })),
  };
}

/** The values of the fields that say this declaration. */
export function fieldsFor({
  kind,
  severity = "minor",
  text = "",
  harm,
  gear = [],
  fact,
  tick,
}: NewDeclaration) {
  const valueOf = ({ actor, item }: { actor: string; item: string }) => `${actor} ${item}`;
  return {
    kind,
    severity,
    text: harm?.name ?? text,
    note: harm ? text : "",
    level: harm?.level ?? 1,
    gear: gear.map(valueOf),
    fact: fact?.name ?? "",
    on: fact?.on?.[0] ?? "",
    lasting: fact?.lasting ?? false,
    clock: tick?.clock ? valueOf(tick.clock) : "",
    ticks: tick?.by ?? "",
  };
}
