// The buttons with which a user answers what waits for them, on a card or on the Table.
import { t } from "../foundry/words.ts";
import type { Commands } from "../rules/commands.ts";
import { declaredWith } from "../rules/consequence/answering.ts";
import type { Consequence } from "../rules/consequence/state.ts";
import { decide } from "../rules/decide.ts";
import { unlessRefused } from "../rules/refusal.ts";
import { rollingCommand, type Save } from "../rules/save/state.ts";
import { isThrower } from "../rules/save/terms.ts";
import type { Snapshot } from "../rules/snapshot.ts";
import { type Button, offer } from "./buttons.ts";

/** Whether this Accept would give the character Grit immediately (C4). */
function paysAtOnce(command: Commands["accept"], snapshot: Snapshot): boolean {
  const steps = unlessRefused(() => decide(command, snapshot)) ?? [];
  return steps.some((step) => step.do === "grit" && step.actor === command.actor);
}

/** C6, C9: one character's Accept and Resist buttons. A GM can answer for anyone, so a GM's buttons are quiet. */
export function answerButtons(card: string, consequence: Consequence, actor: string, snapshot: Snapshot) {
  const big = !snapshot.sender.isGM;
  const look = { icon: "check", look: big ? "primary" : "quiet" } as const;
  const one = { action: "accept", card, actor, grit: true } as const;
  const pays = paysAtOnce(one, snapshot);
  const accept = offer(
    snapshot,
    one,
    t(pays ? "FG.Consequence.AcceptForGrit" : "FG.Consequence.Accept"),
    look,
  );
  const resist = offer(snapshot, { action: "resist", card, draft: { actor } }, t("FG.Consequence.Resist"), {
    icon: "shield-halved",
    does: "resist",
    look: big ? undefined : "quiet",
    explained: accept.length
      ? ["noGrit", "gritPromised", "gritFromSameThrow", "beingResisted", "onlyTargetsResist"]
      : [],
  });
  const all = { ...one, also: declaredWith(card, consequence, actor, snapshot) };
  const label = () =>
    t(paysAtOnce(all, snapshot) ? "FG.Consequence.AcceptAllForGrit" : "FG.Consequence.AcceptAll", {
      count: all.also.length + 1,
    });
  const together = all.also.length ? offer(snapshot, all, label(), { ...look, icon: "check-double" }) : [];
  return { pays, accept, resist, buttons: [...accept, ...resist, ...together] };
}

export function rollButtons(card: string, save: Save, snapshot: Snapshot): Button[] {
  const mine = isThrower(save, snapshot) && !snapshot.sender.isGM;
  const join = mine ? "FG.Save.Invoke" : snapshot.sender.isGM ? "FG.Save.Adjust" : "FG.Save.Help";
  return [
    ...offer(snapshot, { action: "addBonus", card, bonus: { value: 1 } }, t(join), {
      icon: "hand-point-up",
      does: "join",
      explained: ["tooManyEntries"],
    }).map((button) => ({ ...button, why: undefined })),
    ...offer(snapshot, rollingCommand(card, save), t("FG.Save.Roll"), {
      icon: "dice",
      does: "roll",
      look: mine ? "primary" : undefined,
      explained: ["noGrit"],
    }),
  ];
}

export const voteButtons = (card: string, snapshot: Snapshot) => [
  ...offer(snapshot, { action: "vote", card, consents: true }, t("FG.Vote.Agree"), {
    icon: "check",
    look: "primary",
  }),
  ...offer(snapshot, { action: "vote", card, consents: false }, t("FG.Vote.Object"), { icon: "xmark" }),
];
