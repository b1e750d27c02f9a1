// Runs a chat command such as `/save`, whether it was typed in chat or clicked as a link.
import { CallWindow } from "../../apps/call/window.ts";
import { DeclareWindow } from "../../apps/declare/window.ts";
import { startRest } from "../../apps/rest/window.ts";
import { chooseThrower } from "../../apps/save/starting.ts";
import { SaveWindow } from "../../apps/save/window.ts";
import { askEndScene } from "../../apps/table/dialogs.ts";
import { TableWindow } from "../../apps/table/window.ts";
import { bringByName } from "../../commands/bringing.ts";
import { throwNow } from "../../commands/throwing.ts";
import { draftFrom, foesIn, skillsOf } from "../../commands/typed-save.ts";
import { kindNames } from "../../data/kinds.ts";
import { typedInChat, typeInChat } from "../../foundry/chat-input.ts";
import { typedText } from "../../foundry/generation.ts";
import { reporting } from "../../foundry/notices.ts";
import { pause } from "../../foundry/system.ts";
import { selectedActors, targetedActors } from "../../foundry/tokens.ts";
import { ensure } from "../../rules/basics/refusal.ts";
import { visible } from "../../rules/basics/typography.ts";
import { followedByLink } from "../../rules/consequence/following.ts";
import { ensureHarmLevel } from "../../rules/model/effects/harm.ts";
import { commandOf, parseLine, type TypedLine, type TypedSave } from "../../text/chat-line.ts";
import { parseConsequence } from "../../text/consequence.ts";
import { findAllByName } from "../../text/finding.ts";
import { subjectIn } from "../../text/save-line.ts";
import { declareOnScreen, harmOnScreen } from "../../ui/declaring.ts";
import { effectTables, tableAt } from "../../world/effect-tables.ts";
import { ownCharacters, wholeParty } from "../../world/party.ts";
import { seenAsStored } from "../../world/seen.ts";
import { stakesIn } from "../../world/stakes.ts";

/** Where a line came from. A link gives its label, and the id of the card that it is on, if any. */
type Source = "typed" | { label: string; card: string };

async function runSave(typed: TypedSave, source: Source): Promise<unknown> {
  if (source !== "typed" && game.user.isGM) {
    const skills = ownCharacters().flatMap((actor) => skillsOf(actor.uuid));
    // If no character has Skills yet, a Throw's Skill name is taken as it is written.
    const known = skills.length || typed.command !== "throw" ? skills : [{ name: typed.subject }];
    const { typed: rest, skill, table } = subjectIn(typed, known, effectTables());
    const foes = foesIn(rest);
    return new CallWindow({
      ...rest,
      foes,
      stakes: stakesIn(rest, foes),
      skill: skill?.name,
      table: table && (await tableAt(table.uuid)),
    }).open();
  }
  const draft = await draftFrom(typed, (await chooseThrower()).uuid);
  return source === "typed" ? throwNow(draft) : SaveWindow.start(draft);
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
    const followed =
      source === "typed" ? {} : followedByLink({ ...source, kind: declaration.kind }, seenAsStored());
    return new DeclareWindow({ ...declaration, ...followed }).open();
  }
  return declareOnScreen([harmOnScreen({ level, name }, severity)], { targets });
}

async function resting(names: string[]): Promise<Actor.Implementation[]> {
  const known = game.user.isGM ? wholeParty() : ownCharacters();
  if (names.length) return [...new Set(names.flatMap((name) => findAllByName(name, known)))];
  if (!game.user.isGM) return [await chooseThrower()];
  const selected = selectedActors().filter((actor) => actor.type === "character");
  return selected.length ? selected : ownCharacters();
}

const NAMING = {
  rest: async (names: string[], source: Source) => startRest(await resting(names), source !== "typed"),
  bring: (names: string[]) => bringByName(names).then(TableWindow.show),
  endscene: () => askEndScene(),
};

export function runLine(line: TypedLine | null, source: Source): Promise<unknown> {
  ensure(line, "malformed", { field: "link" });
  if ("names" in line) return NAMING[line.command](line.names, source);
  if ("words" in line) return runConsequence(line.command, line.words, source);
  return runSave({ ...line, attempt: line.attempt || (source === "typed" ? "" : source.label) }, source);
}

/** Handles the `chatMessage` hook. A line that is not one of the system's commands is left to Foundry. */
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
