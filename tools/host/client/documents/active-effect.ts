import { isV14 } from "../core/session.ts";
import { SetField, type Schema } from "../data/fields.ts";
import { Document } from "./document.ts";
import { common, flag, name, number, optionalText, text } from "./schema.ts";

export const SHOW_ICON = { NEVER: 0, CONDITIONAL: 1, ALWAYS: 2 };

/** An effect that has statuses and an icon. It has no changes and no duration. */
export class ActiveEffect extends Document {
  static override documentName = "ActiveEffect";

  declare statuses: Set<string>;
  declare disabled: boolean;
  declare showIcon?: number;

  static override defineSchema(): Schema {
    return {
      ...common(),
      name: name(),
      img: optionalText(),
      disabled: flag(),
      statuses: new SetField(text()),
      ...(isV14 && { showIcon: number(SHOW_ICON.CONDITIONAL) }),
    };
  }
}

export const isDrawn = ({ disabled, statuses, showIcon }: ActiveEffect) =>
  !disabled && (isV14 ? showIcon === SHOW_ICON.ALWAYS : statuses.size > 0);
