import { t } from "../foundry/words.ts";
import { searchable } from "../rules/basics/names.ts";
import { ensure } from "../rules/basics/refusal.ts";
import { name, record } from "../rules/basics/shape.ts";
import { KINDS } from "../rules/model/consequence.ts";

export interface Kind {
  id: string;
  /** Text, or the key of a translation. */
  label: string;
  /** Font Awesome classes. */
  icon: string;
}

const ICONS: Record<(typeof KINDS)[number], string> = {
  harm: "heart-crack",
  advantage: "chess-knight",
  opportunity: "door-closed",
  exposure: "eye",
  complication: "shuffle",
  backlash: "wand-sparkles",
  equipment: "link-slash",
  escalation: "arrow-trend-up",
};

const kinds = new Map<string, Kind>(
  KINDS.map((id) => [id, { id, label: `FG.Kind.${id}`, icon: `fa-solid fa-${ICONS[id]}` }]),
);

export function registerKind(kind: Kind): void {
  const clean = record({ id: name, label: name, icon: name })(kind, "kind");
  ensure(clean.id, "malformed", { field: "id" });
  ensure(!kinds.has(clean.id), "kindTaken", { kind: clean.id });
  kinds.set(clean.id, clean);
}

export const kindIds = () => [...kinds.keys()];

/** The kind with this id, with its label translated. A kind whose module is gone uses its id as the label. */
export function kindOf(id: string): Kind {
  const kind = kinds.get(id);
  return kind ? { ...kind, label: t(kind.label) } : { id, label: id, icon: "fa-solid fa-circle-question" };
}

/** The translated names by which each kind can be typed, keyed by id. */
export const kindNames = () => Object.fromEntries(kindIds().map((id) => [id, [kindOf(id).label]]));

/** The id of the kind with this id or label, loosely matched. Unknown text is returned for the rules to refuse. */
export function kindCalled(text: string): string {
  const wanted = searchable(text.replace(/(?<=[a-z])(?=[A-Z])|[-_]/g, " "));
  return kindIds().find((id) => [id, kindOf(id).label].some((it) => searchable(it) === wanted)) ?? text;
}
