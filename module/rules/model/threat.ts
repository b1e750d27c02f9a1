import { LIMITS } from "../basics/limits.ts";
import { actorList, flag, list, name, number, record } from "../basics/shape.ts";
import { detailFields, NO_DETAILS } from "./details.ts";

/** In `fact.on`, this stands for whichever actor holds the threat. */
export const HOLDER = "holder";

const threatFields = {
  ...detailFields,
  name,
  /** If empty, the kind is Harm when `harm` has a name, and otherwise a complication. */
  kind: name,
  /** If empty, the Harm's level or the Throw's Result suggests the severity. */
  severity: name,
  /** With no name of its own, the Harm takes the threat's. */
  harm: record({ level: number, name }),
  /** The names of gear that breaks, if a target has it. */
  gear: list(name, LIMITS.targets),
  fact: record({ name, lasting: flag, on: actorList }),
  /** `clock` is a clock's UUID, its id or its name. With `by` at 0, the severity decides. */
  tick: record({ clock: name, by: number }),
};

/** X3: a consequence written ahead of time. An empty name or clock leaves that effect out. */
export const threat = record(threatFields);
export type Threat = ReturnType<typeof threat>;

/** A threat copied onto a Save. `holder` is its actor's UUID, or "". If `hidden`, the thrower is not shown it. */
export const stakes = record({ ...threatFields, holder: name, hidden: flag });
export type Stakes = ReturnType<typeof stakes>;

/** Send this in `adjustSave` to clear a Save's stakes. */
export const NO_STAKES: Stakes = {
  ...NO_DETAILS,
  name: "",
  kind: "",
  severity: "",
  gear: [],
  holder: "",
  hidden: false,
  harm: { level: 1, name: "" },
  fact: { name: "", lasting: false, on: [] },
  tick: { clock: "", by: 0 },
};

export const kindOfThreat = ({ kind, harm }: Pick<Threat, "kind" | "harm">) =>
  kind || (harm.name ? "harm" : "complication");

export const harmOfThreat = (it: Threat) =>
  kindOfThreat(it) === "harm" ? { level: it.harm.level, name: it.harm.name || it.name } : undefined;
