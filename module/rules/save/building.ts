import { derivedId } from "../basics/derived-id.ts";
import { ensure } from "../basics/refusal.ts";
import { actorOf, skillNamed } from "../model/actors.ts";
import { openModeOf } from "../model/audience.ts";
import { saveOn, withSave } from "../model/cards.ts";
import type { Commands } from "../model/commands.ts";
import { FIXABLE, type OpenSave, type Terms } from "../model/save.ts";
import { cardOf, type Snapshot } from "../model/snapshot.ts";
import { type Step, update } from "../model/steps.ts";
import { contestAudience } from "./contests.ts";
import {
  adjusted,
  concernsOnlyUnseen,
  newOpenSave,
  withNextRevision,
  withBonus,
  withFact,
  withoutEntry,
} from "./terms.ts";

export function unrolled(id: string, snapshot: Snapshot) {
  const card = cardOf(id, snapshot);
  const save = saveOn(card);
  ensure(save?.status === "open", "saveClosed");
  return { card, save };
}

function change(id: string, snapshot: Snapshot, edit: (save: OpenSave) => OpenSave): Step[] {
  const { card, save } = unrolled(id, snapshot);
  return [update(withSave(card, withNextRevision(edit(save), snapshot)), "saveChanged")];
}

/** T2: the two sides of a contest. A player gives only their own, and the other starts with the Skill of that name. */
function sidesOf(
  { saves, contest }: Commands["openSave"],
  snapshot: Snapshot,
): { card: string; save: OpenSave }[] {
  const [first, second] = saves;
  if (contest) {
    ensure(first && second && saves.length === 2, "contestOfTwo");
    const side = ({ card, draft }: typeof first, other: typeof first) => ({
      card,
      save: newOpenSave({ ...draft, rival: other.draft.actor }, snapshot),
    });
    return [side(first, second), side(second, first)];
  }
  const sides = saves.map(({ card, draft }) => ({ card, save: newOpenSave(draft, snapshot) }));
  const challenger = sides.find(({ save }) => save.rival);
  if (!challenger?.save.rival) return sides;
  ensure(sides.length === 1, "contestOfTwo");
  const { thrower, rival, skill, binary, attempt } = challenger.save;
  const actor = actorOf(rival.uuid, snapshot);
  const answer = newOpenSave(
    {
      actor: rival.uuid,
      rival: thrower.uuid,
      attempt,
      binary,
      skill: skillNamed(actor, skill?.starter || (skill?.name ?? ""))?.id,
    },
    snapshot,
    actor,
  );
  return [challenger, { card: derivedId(challenger.card, "rival"), save: answer }];
}

/** The terms that a GM's call settles. With no foe named, or no Skill for a contest, the thrower chooses that. */
const fixedByCall = ({ foes, rival, skill }: Terms) =>
  FIXABLE.filter((term) =>
    term === "foes" ? foes.length > 0 : term !== "skill" || !rival || skill !== null,
  );

export function openSave(command: Commands["openSave"], snapshot: Snapshot): Step[] {
  ensure(command.saves.length, "noThrower");
  const chosen = openModeOf(command.mode ?? "public", snapshot.sender);
  const sides = sidesOf(command, snapshot);
  return sides.map(({ card, save }) => {
    const mode = chosen === "public" && concernsOnlyUnseen(save) ? "gm" : chosen;
    const state: OpenSave = {
      ...save,
      mode,
      fixed: snapshot.sender.isGM ? fixedByCall(save) : [],
      group: sides.length > 1 ? snapshot.commandId : "",
    };
    const audience = mode !== "public" && { audience: contestAudience(state, false, snapshot) };
    return { do: "post", card: { id: card, type: "save", state }, events: ["saveOpened"], ...audience };
  });
}

export const invoke = ({ card, fact }: Commands["invoke"], snapshot: Snapshot) =>
  change(card, snapshot, (save) => withFact(save, fact, snapshot));

export const addBonus = ({ card, bonus }: Commands["addBonus"], snapshot: Snapshot) =>
  change(card, snapshot, (save) => withBonus(save, bonus, snapshot));

export const strike = ({ card, key }: Commands["strike"], snapshot: Snapshot) =>
  change(card, snapshot, (save) => withoutEntry(save, key, snapshot));

export function adjustSave(command: Commands["adjustSave"], snapshot: Snapshot): Step[] {
  ensure(command.binary !== false || cardOf(command.card, snapshot).type === "save", "resistIsBinary");
  return change(command.card, snapshot, (save) => adjusted(save, command, snapshot));
}
