// X2: the one-click offers that a GM has after a success, on its card and on the Table.
import { t } from "../foundry/words.ts";
import type { PlainActor } from "../rules/model/actors.ts";
import type { SaveCard } from "../rules/model/cards.ts";
import { isClockPublic } from "../rules/model/clock.ts";
import type { Command, NewDeclaration } from "../rules/model/commands.ts";
import { gainsOf } from "../rules/scene/gains.ts";
import type { Seen } from "../world/seen.ts";
import { bestedBy, tickTitle } from "../world/titles.ts";
import { offer, SOME_CARD } from "./buttons.ts";

/** Only cards among this many latest messages offer the scene's threats and clocks. An older card's scene is over. */
export const CARDS_WITH_OFFERS = 10;

/** Any further secrets that a success could find are folded away. */
const SECRETS_ON_SHOW = 2;

/** A button for each progress clock, foe and secret. Those for the clocks of other places are `elsewhere` (X6). */
export function gainsView({ id, state: save }: SaveCard, seen: Seen) {
  const gains = gainsOf(save, seen);
  if (!gains) return undefined;
  const { worth, clocks, clocksElsewhere, foes, secrets, holders } = gains;
  function gain(
    target: PlainActor,
    label: string,
    icon: string,
    declaration: NewDeclaration,
    inPrivate = false,
  ) {
    const blows = [{ ...declaration, card: SOME_CARD, gain: true }];
    const command = {
      action: "declare",
      blows,
      targets: [target.uuid],
      causes: [id],
      inPrivate,
    } satisfies Command;
    return offer(seen, command, label, { does: "declareOffered", icon });
  }
  function ticking({ holder, clock }: (typeof clocks)[number]) {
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
  }
  const harm = { level: worth, name: bestedBy(save.thrower.name) };
  const harms = foes.flatMap((foe) =>
    gain(foe, t("FG.Gain.Harm", { level: worth, name: foe.name }), "burst", {
      kind: "harm",
      harm,
      offer: foe.uuid,
    }),
  );
  const reveals = secrets.flatMap(({ holder, fact }) =>
    offer(
      seen,
      { action: "reveal", secret: { actor: holder.uuid, item: fact.id } },
      t("FG.Gain.Reveal", { name: fact.name }),
      { icon: "eye" },
    ),
  );
  return {
    buttons: [...clocks.flatMap(ticking), ...harms, ...reveals.slice(0, SECRETS_ON_SHOW)],
    secrets: reveals.slice(SECRETS_ON_SHOW),
    elsewhere: clocksElsewhere.flatMap(ticking),
    holders: holders.length > 1 && holders.map(({ uuid, name }) => ({ uuid, name })),
  };
}
