import { keptOn } from "../../commands/forecast.ts";
import { kindOf } from "../../data/kinds.ts";
import { plural, t } from "../../foundry/words.ts";
import { gritOnOffer, whatDelaysGrit } from "../../rules/consequence/grit.ts";
import { isKeptAsThread } from "../../rules/consequence/kept-thread.ts";
import { leftOverFrom } from "../../rules/consequence/undoing.ts";
import { isAmong } from "../../rules/model/actors.ts";
import { actorsAwaited } from "../../rules/model/cards.ts";
import {
  type Answerer,
  type Consequence,
  type Declaration,
  isInForce,
  resistFailed,
} from "../../rules/model/consequence.ts";
import type { EffectType } from "../../rules/model/effects/index.ts";
import { isStillFull } from "../../rules/scene/full-clocks.ts";
import { answerButtons } from "../../views/answers.ts";
import { narratedCommand, offer } from "../../views/buttons.ts";
import { detailLines, effectLines } from "../../views/costs.ts";
import type { Seen } from "../../world/seen.ts";
import { cardTitle, declarationTitle, harmTitle, namesOf } from "../../world/titles.ts";
import { saveView } from "./save.ts";
import { softeningView } from "./softening.ts";

const STATUS_ICONS = { landed: "gavel", avoided: "shield-halved", withdrawn: "ban", undone: "rotate-left" };
const ANSWER_ICONS = {
  waiting: "hourglass-half",
  accepted: "check",
  declined: "check",
  resisting: "shield-halved",
};

/** Narration that is longer than this is set as a paragraph, under its kind. */
const LONGEST_HEADLINE = 110;

/** `happens` is false for a consequence that was avoided, whose effects are then not listed. */
function declarationView(declaration: Declaration, happens: boolean, gain: boolean) {
  const { harm, severity, text } = declaration;
  const kind = gain ? { label: t("FG.Gain.Title"), icon: "fa-solid fa-star" } : kindOf(declaration.kind);
  const isLong = !harm && text.length > LONGEST_HEADLINE;
  const title = isLong ? kind.label : declarationTitle(declaration);
  // A plain complication needs no label, and Harm has its own in its title.
  const saysKind = gain || (!isLong && !harm && declaration.kind !== "complication");
  return {
    title,
    kind,
    tags: [saysKind && kind.label, severity === "severe" && !gain && t("FG.Severity.severe")].filter(Boolean),
    severe: severity === "severe",
    on: t("FG.Consequence.On", { names: namesOf(declaration.targets) }),
    details: detailLines(declaration),
    text: (happens || isLong) && text !== title && text,
    effects: happens && effectLines(declaration),
  };
}

function awaitedByGrit(card: string, consequence: Consequence, actor: string, seen: Seen): string {
  const { parties, consequences } = whatDelaysGrit(card, consequence, actor, seen);
  if (parties.length && consequences) return t("FG.Consequence.GritAfterAll");
  if (parties.length)
    return plural("FG.Consequence.GritAfterAnswers", parties.length, { names: namesOf(parties) });
  return consequences
    ? plural("FG.Consequence.GritAfterOthers", consequences)
    : t("FG.Consequence.GritAfterLanding");
}

function partyView(
  card: string,
  consequence: Consequence,
  { uuid: actor, name, answer }: Answerer,
  seen: Seen,
) {
  const kept = keptOn(card, seen);
  const hasAccepted = kept?.accepted.includes(actor);
  const resister = (kept?.save ?? consequence.resist)?.thrower.uuid;
  const state = resister === actor ? "resisting" : (hasAccepted && "accepted") || answer;
  const earns = gritOnOffer(consequence, actor, seen);
  const big = !seen.sender.isGM;
  const { pays, accept, resist, buttons } = answerButtons(card, consequence, actor, seen);
  const ownThrow = consequence.causes.some((cause) => cause.earns && cause.thrower.uuid === actor);
  const noGrit =
    big &&
    accept.length &&
    !earns &&
    t(ownThrow ? "FG.Consequence.GritSettled" : "FG.Consequence.NoFailedThrow");
  return {
    actor,
    name,
    state,
    icon: ANSWER_ICONS[state],
    label: t(`FG.Answer.${state}`),
    buttons,
    reasons: [
      hasAccepted && t("FG.Post.Waits"),
      earns && !pays && state !== "resisting" && awaitedByGrit(card, consequence, actor, seen),
      noGrit,
      resist[0]?.why,
    ].filter(Boolean),
    quiet: earns
      ? offer(seen, { action: "accept", card, actor, grit: false }, t("FG.Consequence.Decline"), {
          look: "quiet",
        })
      : [],
  };
}

/** The translation keys for undoing an effect that changed an Item instead of adding one. */
const UNDONE: Partial<Record<EffectType, string>> = { gear: "mended", tick: "unticked" };

function recordOf({ grit, traces }: Consequence): string[] {
  const undone = traces.flatMap(({ type, holder, name, level, undoing }) => {
    if (!undoing) return [];
    const key = (undoing === "undone" && UNDONE[type]) || undoing;
    return t(`FG.Undoing.${key}`, {
      who: holder.name,
      name: type === "harm" ? harmTitle({ level, name }) : name,
    });
  });
  const notes = grit.map(({ holder, note }) => t(`FG.Grit.Note.${note}`, { name: holder.name }));
  return [...notes, ...undone];
}

function endingLabel({ status, softened, traces }: Consequence): string {
  if (status === "landed" && traces.some(({ undoing }) => undoing === "skipped"))
    return t("FG.Consequence.InPart");
  return t(status === "landed" && softened ? "FG.Consequence.Softened" : `FG.Status.consequence.${status}`);
}

/** X2: the line for the clock that this consequence filled. That clock's own card is then left out of the log. */
export function filledBy(card: string, { status }: Consequence, seen: Seen): string | false {
  const announcements = status === "landed" ? seen.followers(card) : [];
  const full = announcements.find((it) => it.type === "clock" && isStillFull(it, seen));
  return full?.type === "clock" && t("FG.Clock.IsFull", { name: full.state.name });
}

export async function consequenceCard(card: string, consequence: Consequence, seen: Seen) {
  const { status, declared, softened, causes } = consequence;
  const resist = consequence.resist ?? keptOn(card, seen)?.save;
  const answering = status === "open" || status === "resisting";
  const lessened = softened && status !== "avoided" && softened;
  const quiet = (icon: string) => ({ icon, look: "quiet" }) as const;
  const targets = declared.targets.map((it) => it.uuid).filter((uuid) => seen.actor(uuid));

  const others = causes.map(({ thrower }) => thrower).filter((it) => !isAmong(declared.targets, it));
  const escalation = narratedCommand(targets, { escalates: card }, "escalation");
  return {
    status,
    declaration: declarationView(lessened || declared, status !== "avoided", consequence.gain),
    gain: consequence.gain,
    privacy:
      consequence.inPrivate &&
      seen.sight(card) !== "public" &&
      t(consequence.untilShown ? "FG.Private.Tag.untilShown" : "FG.Private.Tag.gm"),
    was:
      lessened &&
      t("FG.Consequence.Was", {
        title: declared.harm ? declarationTitle(declared) : t(`FG.Severity.${declared.severity}`),
      }),
    after: consequence.escalates
      ? t("FG.Consequence.AfterResist")
      : others.length > 0 && t("FG.Consequence.After", { names: namesOf(others) }),
    // The rows of those who answer say whom it is on.
    saysOn: !answering || namesOf(consequence.parties) !== namesOf(declared.targets),
    filled: filledBy(card, consequence, seen),
    abandoned:
      status === "open" && !actorsAwaited({ id: card, type: "consequence", state: consequence }).length,
    parties: answering && consequence.parties.map((party) => partyView(card, consequence, party, seen)),
    resist: resist && (await saveView(card, resist, seen, true)),
    softening: softeningView(card, consequence, seen),
    awaitsGM: status === "resisted" && !seen.sender.isGM,
    ending: status in STATUS_ICONS && {
      icon: STATUS_ICONS[status as keyof typeof STATUS_ICONS],
      label: endingLabel(consequence),
      text: status === "avoided" && softened.text,
    },
    record: recordOf(consequence),
    leftOver:
      !isInForce(consequence) &&
      leftOverFrom(card, seen).map(({ card: left, command }) => ({
        id: left.id,
        text: t("FG.Consequence.StillStands", { what: cardTitle(left) }),
        buttons: offer(seen, command, t("FG.Consequence.TakeBackToo"), quiet("rotate-left")),
      })),
    buttons: resistFailed(consequence)
      ? offer(seen, escalation, t("FG.Consequence.Escalate"), {
          icon: "arrow-trend-up",
          does: "openDeclare",
        })
      : [],
    quiet: [
      ...offer(
        seen,
        { action: "releaseResist", card },
        t(seen.sender.isGM ? "FG.Resist.Release" : "FG.Resist.BackOut"),
        quiet("arrow-left"),
      ),
      ...offer(
        seen,
        { action: "land", card },
        t(status === "resisted" ? "FG.Consequence.LandAnyway" : "FG.Consequence.Land"),
        quiet("gavel"),
      ),
      ...offer(seen, { action: "withdraw", card }, t("FG.Consequence.Withdraw"), quiet("ban")),
      ...(isKeptAsThread(card, declared, seen)
        ? []
        : offer(seen, { action: "keepThread", card }, t("FG.Command.keepThread"), quiet("bookmark"))),
      ...offer(seen, { action: "undo", card }, t("FG.Consequence.Undo"), quiet("rotate-left")),
    ],
  };
}
