// What a line does, whether it was typed in chat or is the text of a link.
import { declare } from "../api/actions.ts";
import { throwAlone } from "../api/throwing.ts";
import { draftFrom, skillsOf, tableIn } from "../api/typed-save.ts";
import { CallWindow } from "../apps/call-window.ts";
import { DeclareWindow } from "../apps/declare-window.ts";
import { askLongRest } from "../apps/dialogs.ts";
import { chooseThrower } from "../apps/save/starting.ts";
import { SaveWindow } from "../apps/save/window.ts";
import { kindNames } from "../data/kinds.ts";
import { ownCharacters } from "../documents/actors.ts";
import { snapshotFor } from "../documents/snapshot.ts";
import { typedInChat, typeInChat } from "../foundry/chat-input.ts";
import { typedText } from "../foundry/generation.ts";
import { reporting } from "../foundry/notices.ts";
import { pause } from "../foundry/system.ts";
import { selectedActors, targetedActors } from "../foundry/tokens.ts";
import { followedByLink } from "../rules/consequence/following.ts";
import { ensureHarmLevel } from "../rules/effects/harm.ts";
import { ensure } from "../rules/refusal.ts";
import { commandOf, parseLine, type TypedLine, type TypedSave } from "../rules/text/chat-line.ts";
import { parseConsequence } from "../rules/text/consequence.ts";
import { findByName } from "../rules/text/names.ts";
import { visible } from "../rules/text/typography.ts";

/** A link has its label, and the id of the card that it stands on, if any. */
type Source = "typed" | { label: string; card: string };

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

function runConsequence(command: "harm" | "consequence", words: string, source: Source): Promise<unknown> {
  ensure(game.user.isGM, "gmOnly");
  const declaration =
    command === "harm" ? { ...parseConsequence(words), kind: "harm" } : parseConsequence(words, kindNames());
  const { level, text: name, severity } = declaration;
  if (level !== undefined) ensureHarmLevel(level);
  const targets = targetedActors().map((actor) => actor.uuid);
  const complete = command === "harm" && source === "typed" && level && name && targets.length;
  if (!complete) {
    const followed = source === "typed" ? {} : followedByLink(source.card, snapshotFor());
    return new DeclareWindow({ ...declaration, ...followed }).open();
  }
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
  if ("words" in line) return runConsequence(line.command, line.words, source);
  return runSave({ ...line, attempt: line.attempt || (source === "typed" ? "" : source.label) }, source);
}

/** The `chatMessage` hook. Any line that is not one of ours passes untouched. */
export function onChatMessage(_log: unknown, message: string): false | undefined {
  const typed = typedText(message);
  if (!commandOf(typed)) return undefined;
  // Foundry may or may not empty the input when this hook returns false. A refused line is put back after that.
  if (visible(typedInChat()) === visible(typed)) typeInChat("");
  void reporting(() => runLine(parseLine(typed), "typed")).then(async (worked) => {
    await pause(0);
    if (!worked && !typedInChat()) typeInChat(typed.trim());
  });
  return false;
}
