import { SEVERITIES, type Severity } from "../consequence/state.ts";
import { searchable } from "./names.ts";
import { straight, unquoted, visible } from "./typography.ts";

export interface TypedConsequence {
  kind?: string;
  severity?: Severity;
  level?: number;
  text: string;
}

/** A level, with the punctuation between it and the name. "1,000" and "3:00" are not levels. */
const HARM_LEVEL =
  /^(?:harm:? ?)?(?:(?:level|lvl\.?|l) ?)?(\d+)(?![:,]\d)(?: ?harm)?(?: ?[:,] ?|(?: -|[.)])?(?: |$))/i;

/** C3: "2 Broken Ribs", "Level 2 Harm: Broken Ribs" and "Harm 2, Broken Ribs" all say the same. */
export function parseHarm(typed: string): { level: number; name: string } | null {
  const text = visible(typed);
  const match = HARM_LEVEL.exec(straight(text.replace(/[–—]/g, ":")));
  return match ? { level: Number(match[1]), name: unquoted(text.slice(match[0].length)) } : null;
}

/** An optional severity, then Harm or an optional kind, then the text. `kinds` has each kind's names by its id. */
export function parseConsequence(
  typed: string,
  kinds: Record<string, readonly string[]> = {},
): TypedConsequence {
  let text = visible(typed);
  const take = (name: string) => {
    const words = text.split(" ");
    const length = name.split(" ").length;
    const found = searchable(words.slice(0, length).join(" ")).replace(/[:,]$/, "") === searchable(name);
    if (found) text = words.slice(length).join(" ");
    return found;
  };
  const severity = SEVERITIES.find(take);
  const harm = parseHarm(text);
  if (harm) return { kind: "harm", severity, level: harm.level, text: harm.name };
  const kind = Object.keys(kinds).find((id) => [...(kinds[id] ?? []), id].some(take));
  return { kind, severity, text: unquoted(text) };
}
