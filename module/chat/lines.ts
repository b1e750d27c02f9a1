// What a line does, whether it was typed in chat or is the text of a link.
import { CallWindow } from "../apps/call-window.ts";
import { DeclareWindow, type Declaring } from "../apps/declare-window.ts";
import { askLongRest } from "../apps/dialogs.ts";
import { chooseThrower } from "../apps/save/starting.ts";
import { SaveWindow } from "../apps/save/window.ts";
import { restoreTyped, typedText } from "../foundry/generation.ts";
import { reporting } from "../foundry/notices.ts";
import { pause } from "../foundry/system.ts";
import { selectedActors, targetedActors } from "../foundry/tokens.ts";
import { ensureHarmLevel } from "../rules/consequence/blow.ts";
import { objectionTo } from "../rules/decide.ts";
import { findByName } from "../rules/names.ts";
import { ensure } from "../rules/refusal.ts";
import { commandOf, parseBlow, parseLine, type TypedLine, type TypedSave } from "../rules/typed-line.ts";
import { declare } from "../table/actions.ts";
import { unansweredFailures } from "../table/failures.ts";
import { ownCharacters } from "../table/holders.ts";
import { kindNames } from "../table/kinds.ts";
import { throwAlone } from "../table/throwing.ts";
import { draftFrom, skillsOf, tableIn } from "../table/typed-save.ts";
import { worldFor } from "../table/world.ts";
import { narrated } from "./buttons.ts";

/** A link has its label, and the id of the card that it stands on, if any. */
type Source = "typed" | { label: string; card: string };

/**
 * C4: a consequence earns Grit only if it follows from a Throw. A link in an effect table's row follows from
 * the Save that brought the row up (S4); any other link is offered as following from the Throw just failed.
 */
function causeOf(source: Source): Declaring {
  if (source === "typed") return {};
  const world = worldFor();
  const card = world.card(source.card);
  if (card?.type === "save") {
    const [targets, causes] = [[card.state.thrower.uuid], [card.id]];
    return objectionTo(narrated(targets, { causes }), world) ? { targets } : { targets, causes };
  }
  const failed = unansweredFailures().filter((it) => it.latest);
  return failed.length ? { targets: failed.map((it) => it.thrower), causes: failed.map((it) => it.id) } : {};
}

async function runSave(typed: TypedSave, source: Source): Promise<unknown> {
  if (source !== "typed" && game.user.isGM) {
    const skills = ownCharacters().flatMap((actor) => skillsOf(actor.uuid));
    const named = typed.command === "throw" && typed.subject;
    const skill = named && skills.length ? findByName(named, skills).name : named || undefined;
    return new CallWindow({ ...typed, skill, table: await tableIn(typed) }).open();
  }
  const draft = await draftFrom(typed, (await chooseThrower()).uuid);
  return source === "typed" ? throwAlone(draft) : SaveWindow.start(draft);
}

function runBlow(command: "harm" | "consequence", words: string, source: Source): Promise<unknown> {
  ensure(game.user.isGM, "gmOnly");
  const blow = command === "harm" ? { ...parseBlow(words), kind: "harm" } : parseBlow(words, kindNames());
  const { level, text: name, severity } = blow;
  if (level !== undefined) ensureHarmLevel(level);
  const targets = targetedActors().map((actor) => actor.uuid);
  const complete = command === "harm" && source === "typed" && level && name && targets.length;
  if (!complete) return new DeclareWindow({ ...blow, ...causeOf(source) }).open();
  return declare([{ kind: "harm", severity, harm: { level, name } }], { targets, causes: [] });
}

async function runRest(names: string[]): Promise<void> {
  if (names.length) return askLongRest([...new Set(names.map((name) => findByName(name, ownCharacters())))]);
  if (!game.user.isGM) return askLongRest([await chooseThrower()]);
  const selected = selectedActors().filter((actor) => actor.type === "character");
  return askLongRest(selected.length ? selected : ownCharacters());
}

export function runLine(line: TypedLine | null, source: Source): Promise<unknown> {
  ensure(line, "malformed", { field: "link" });
  if (line.command === "rest") return runRest(line.names);
  if ("words" in line) return runBlow(line.command, line.words, source);
  return runSave({ ...line, attempt: line.attempt || (source === "typed" ? "" : source.label) }, source);
}

/** The `chatMessage` hook. Any line that is not one of ours passes untouched. */
export function onChatMessage(_log: unknown, message: string): false | undefined {
  const typed = typedText(message);
  if (!commandOf(typed)) return undefined;
  void reporting(() => runLine(parseLine(typed), "typed")).then(async (worked) => {
    // Foundry empties the input once this hook has returned.
    await pause(0);
    if (!worked) restoreTyped(typed.trim());
  });
  return false;
}
