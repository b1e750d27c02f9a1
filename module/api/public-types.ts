// types/api.d.ts stands alone, so that a module can use it without this source. This file checks it against the code: a
// name that only one of the two has causes a compile error. Nothing imports this file.
import type * as Public from "../../types/api.d.ts";
import type { HookedAction } from "../commands/pre-hooks.ts";
import type { Bonus, Edits, SaveDraft } from "../rules/model/commands.ts";
import type { GritReason } from "../rules/model/grit-history.ts";
import type { Reading, Result } from "../rules/model/result.ts";
import type { CardEvent } from "../rules/model/steps.ts";
import type { Means } from "../text/labels.ts";

type Difference<A, B> = Exclude<A, B> | Exclude<B, A>;
/** An error here means: add that name to types/api.d.ts, or take it out. */
type None<T extends never> = T;

export type Checked = [
  None<Difference<keyof Public.Softening, keyof Edits>>,
  None<Difference<keyof NonNullable<Public.Softening["harm"]>, keyof NonNullable<Edits["harm"]>>>,
  None<Difference<keyof NonNullable<Public.Softening["fact"]>, keyof NonNullable<Edits["fact"]>>>,
  // The API takes the foes from the user's targets, and the modifier inside `opposed`.
  None<
    Difference<
      keyof Public.SaveOptions,
      Exclude<keyof SaveDraft, "foes" | "rival" | "modifier" | "untrained">
    >
  >,
  None<Difference<keyof Public.Bonus, keyof Bonus>>,
  None<Difference<keyof Public.Reading, keyof Reading>>,
  None<Difference<Public.Result, Result>>,
  None<Difference<Public.Label["means"], Means>>,
  None<Difference<Public.Action, Capitalize<HookedAction>>>,
  None<Difference<Public.CardEvent, CardEvent>>,
  None<Difference<Public.GritChange["why"], GritReason>>,
];
