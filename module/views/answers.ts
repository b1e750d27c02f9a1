// The buttons with which a user answers what waits for them, on a card or on the Table.
import { mayEnterDice } from "../dice/entered.ts";
import { t } from "../foundry/words.ts";
import { unlessRefused } from "../rules/basics/refusal.ts";
import { acceptableAlongWith } from "../rules/consequence/answering.ts";
import { decide } from "../rules/decide.ts";
import type { Commands } from "../rules/model/commands.ts";
import type { Consequence } from "../rules/model/consequence.ts";
import { rollingCommand, type Save } from "../rules/model/save.ts";
import { isThrower } from "../rules/save/terms.ts";
import type { Seen } from "../world/seen.ts";
import { type Button, offer } from "./buttons.ts";

/** Whether this Accept would give the character Grit immediately (C4). */
function paysAtOnce(command: Commands["accept"], seen: Seen): boolean {
  const steps = unlessRefused(() => decide(command, seen)) ?? [];
  return steps.some((step) => step.do === "grit" && step.actor === command.actor);
}

/** C6, C9: one character's Accept and Resist buttons. A GM can answer for anyone, so a GM's buttons are quiet. */
export function answerButtons(card: string, consequence: Consequence, actor: string, seen: Seen) {
  const big = !seen.sender.isGM;
  const look = { icon: "check", look: big ? "primary" : "quiet" } as const;
  const one = { action: "accept", card, actor, grit: true } as const;
  const pays = paysAtOnce(one, seen);
  const accept = offer(seen, one, t(pays ? "FG.Consequence.AcceptForGrit" : "FG.Consequence.Accept"), look);
  const resist = offer(seen, { action: "resist", card, draft: { actor } }, t("FG.Consequence.Resist"), {
    icon: "shield-halved",
    does: "resist",
    look: big ? undefined : "quiet",
    explained: accept.length
      ? ["noGrit", "gritPromised", "gritFromSameThrow", "beingResisted", "onlyTargetsResist"]
      : [],
  });
  const all = { ...one, also: acceptableAlongWith(card, consequence, actor, seen) };
  const label = () =>
    t(paysAtOnce(all, seen) ? "FG.Consequence.AcceptAllForGrit" : "FG.Consequence.AcceptAll", {
      count: all.also.length + 1,
    });
  const together = all.also.length ? offer(seen, all, label(), { ...look, icon: "check-double" }) : [];
  return { pays, accept, resist, buttons: [...accept, ...resist, ...together] };
}

export function rollButtons(card: string, save: Save, seen: Seen): Button[] {
  const mine = isThrower(save, seen) && !seen.sender.isGM;
  const asPlayer = mine ? "FG.Save.Invoke" : "FG.Save.Help";
  const join = seen.sender.isGM ? "FG.Save.Adjust" : asPlayer;
  return [
    ...offer(seen, { action: "addBonus", card, bonus: { value: 1 } }, t(join), {
      icon: "hand-point-up",
      does: "join",
      explained: ["tooManyEntries"],
    }).map((button) => ({ ...button, why: undefined })),
    ...(mayEnterDice(save.mode)
      ? offer(seen, rollingCommand(card, save), t("FG.Dice.Real"), { icon: "hand", does: "enterDice" })
      : []),
    ...offer(seen, rollingCommand(card, save), t("FG.Save.Roll"), {
      icon: "dice",
      does: "roll",
      look: mine ? "primary" : undefined,
      explained: ["noGrit", "needsSkill"],
    }),
  ];
}

export const voteButtons = (card: string, seen: Seen) => [
  ...offer(seen, { action: "vote", card, consents: true }, t("FG.Vote.Agree"), {
    icon: "check",
    look: "primary",
  }),
  ...offer(seen, { action: "vote", card, consents: false }, t("FG.Vote.Object"), { icon: "xmark" }),
];
