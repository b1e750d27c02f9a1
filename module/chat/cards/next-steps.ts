// C1, X1 to X3: what the GM can declare from a Save, or from all of a call.
import { t } from "../../foundry/words.ts";
import type { PlainActor } from "../../rules/actors.ts";
import type { SaveCard } from "../../rules/cards.ts";
import { isClockPublic } from "../../rules/clocks/state.ts";
import type { Command, NewDeclaration } from "../../rules/commands.ts";
import { onThrowers } from "../../rules/consequence/following.ts";
import { consequencesOf } from "../../rules/consequence/grit.ts";
import { objectionTo } from "../../rules/decide.ts";
import { aimAt, failedAmong, hasFailed, isFoeSuccess, isLetGo } from "../../rules/save/calls.ts";
import { readingOf } from "../../rules/save/state.ts";
import { gainsOf } from "../../rules/scene/gains.ts";
import type { Snapshot } from "../../rules/snapshot.ts";
import { isAwaitingKeeper, narrated, offer, SOME_CARD } from "../../views/buttons.ts";
import { stakesButtons, threatButtons } from "../../views/threats.ts";
import { namesOf, tickTitle } from "../../world/titles.ts";

const FORM = { does: "openDeclare", icon: "bolt" };

/** Only cards among this many latest messages offer the scene's threats and clocks. An older card's scene is over. */
export const OFFERED_ON = 10;

const foesOf = (saves: readonly SaveCard[]) =>
  saves.flatMap(({ state }) => state.foes.map(({ uuid }) => uuid));

/** For failed Saves with no consequence yet: their stakes, a field to type in, and the threats at hand. */
export function afterFailures(failed: readonly SaveCard[], snapshot: Snapshot) {
  const on = onThrowers(failed);
  const command = narrated(on.targets, on);
  const [first] = failed;
  if (!first || objectionTo(command, snapshot)) return undefined;
  const several = failed.length > 1;
  const letGo = { action: "letGo", card: first.id, also: on.causes.slice(1) } as const;
  return {
    isLetGo: failed.every(({ state }) => isLetGo(state)),
    stakes: stakesButtons(failed, snapshot),
    quick: { command: JSON.stringify(command), pending: isAwaitingKeeper(command) },
    offers: threatButtons(
      foesOf(failed),
      failed.map(({ state }) => state.thrower.uuid),
      on,
      snapshot,
      first.state.stakes,
    ),
    buttons: [
      ...offer(snapshot, command, t("FG.Consequence.AsNarrated"), { does: "narrated", icon: "comment" }),
      ...offer(snapshot, command, t(several ? "FG.Declare.AllWhoFailed" : "FG.Declare.More"), {
        ...FORM,
        icon: several ? "users" : "sliders",
      }),
      ...offer(snapshot, letGo, t("FG.Declare.LetGo"), { icon: "wind", look: "quiet" }),
    ],
  };
}

/** X2: the GM's offers after a success: a button for each progress clock and each foe, and a field for a Fact. */
function gainsView({ id, state: save }: SaveCard, snapshot: Snapshot) {
  const gains = gainsOf(save, snapshot);
  if (!gains) return undefined;
  const { worth, clocks, foes, holders } = gains;
  const gain = (
    target: PlainActor,
    label: string,
    icon: string,
    declaration: NewDeclaration,
    inPrivate = false,
  ) => {
    const blows = [{ ...declaration, card: SOME_CARD, gain: true }];
    const command = {
      action: "declare",
      blows,
      targets: [target.uuid],
      causes: [id],
      inPrivate,
    } satisfies Command;
    return offer(snapshot, command, label, { does: "declareOffered", icon });
  };
  const harm = { level: worth, name: t("FG.Gain.HarmName", { name: save.thrower.name }) };
  const ticks = clocks.flatMap(({ holder, clock }) => {
    const tick = { clock: { actor: holder.uuid, item: clock.id }, by: worth };
    const [title, isSecret] = [tickTitle({ ...clock, by: worth }), !isClockPublic(holder, clock)];
    // A card's title omits a secret clock. This card is private, so its text can name the clock.
    const declaration = {
      kind: "complication",
      tick,
      text: isSecret ? title : "",
      offer: `${holder.uuid} ${clock.id}`,
    };
    return gain(holder, title, "chart-pie", declaration, isSecret);
  });
  const harms = foes.flatMap((foe) =>
    gain(foe, t("FG.Gain.Harm", { level: worth, name: foe.name }), "burst", {
      kind: "harm",
      harm,
      offer: foe.uuid,
    }),
  );
  return { buttons: [...ticks, ...harms], holders: holders.length > 1 && holders };
}

export function nextSteps(card: SaveCard, snapshot: Snapshot) {
  const { id, state: save } = card;
  const first = afterFailures(failedAmong([card], snapshot), snapshot);
  if (first) return first;

  const on = aimAt(id, false, snapshot);
  const isFoe = isFoeSuccess(save, snapshot);
  // A foe who succeeded against nobody has no target yet, so the form asks for one.
  if (isFoe && !on.targets.length) return { asksWhom: true };
  const foes = foesOf([card]).filter((uuid) => snapshot.actor(uuid));
  const isRecent = snapshot.latest(OFFERED_ON).some((it) => it.id === id);
  const isSeven = save.status === "rolled" && readingOf(save).result === "seven" && !isFoe;
  const gains = isRecent ? gainsView(card, snapshot) : undefined;
  const label = isFoe
    ? t("FG.Declare.For", { names: namesOf(save.foes) })
    : t(
        isSeven && gains?.buttons.length
          ? "FG.Declare.Catch"
          : consequencesOf(id, snapshot).size && !isSeven
            ? "FG.Declare.Another"
            : "FG.Declare.Open",
      );
  return {
    gains,
    offers: isRecent && threatButtons(isFoe ? [save.thrower.uuid] : foes, [save.thrower.uuid], on, snapshot),
    buttons: [
      ...offer(snapshot, narrated(on.targets, on), label, { ...FORM, look: isFoe ? undefined : "quiet" }),
      ...(!hasFailed(save) && !isFoe
        ? offer(snapshot, narrated(foes, on), t("FG.Declare.OnFoe"), {
            ...FORM,
            icon: "burst",
            look: "quiet",
          })
        : []),
    ],
  };
}
