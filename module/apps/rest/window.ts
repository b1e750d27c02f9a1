import { healHarm } from "../../commands/item-edits.ts";
import { send } from "../../commands/sending.ts";
import { seenNow } from "../../commands/shown.ts";
import { notify } from "../../foundry/notices.ts";
import { actorAt, templatePath } from "../../foundry/system.ts";
import { listed, plural, t } from "../../foundry/words.ts";
import { ensure } from "../../rules/basics/refusal.ts";
import { hasRestedSince, latestRest } from "../../rules/character/resting.ts";
import { actorOf, itemsOfType, type Named } from "../../rules/model/actors.ts";
import type { PlainItem } from "../../rules/model/items.ts";
import { isStandingThing } from "../../rules/stage/places.ts";
import { partyPresent } from "../../rules/stage/presence.ts";
import { popOut, tickClock } from "../../ui/actions.ts";
import { holderAt } from "../../ui/add-fields.ts";
import { guarded, singleClick } from "../../ui/controls.ts";
import { ask } from "../../ui/dialogs.ts";
import { formValues, ticked, type CheckedValues } from "../../ui/forms.ts";
import { itemAt } from "../../ui/item-rows.ts";
import { LiveWindow } from "../../ui/window.ts";
import { clocksOf } from "../../views/clocks.ts";
import { waitingForAnyone } from "../../views/waiting.ts";
import { gritOf, isAway } from "../../world/actors.ts";
import type { Change } from "../../world/changes.ts";
import { type Seen, seenAsStored } from "../../world/seen.ts";
import { harmTitle } from "../../world/titles.ts";

/** A dot in a field's name would nest its value. */
const fieldOf = ({ uuid }: Named, { id }: PlainItem) => `${uuid}-${id}`.replaceAll(".", "-");

/** X7: heals a level of a standing thing's Harm, as its sheet does. */
async function repair(_event: Event, button: HTMLElement): Promise<void> {
  const item = itemAt(holderAt(button), button);
  const harm = itemsOfType(seenNow().actor(item.parent?.uuid ?? ""), "harm").find(({ id }) => id === item.id);
  if (harm) await healHarm(item, harm, false);
}

/** C5: the GM's Long Rest, with what it heals and mends. */
export class RestWindow extends LiveWindow {
  static override DEFAULT_OPTIONS = {
    classes: ["fg-rest-window"],
    window: { title: "FG.Rest.Title", icon: "fa-solid fa-campground" },
    actions: { tickClock, repair: singleClick(repair), popOut: guarded(popOut), rest: guarded(this.#onRest) },
  };

  static override PARTS = { body: { template: templatePath("apps/rest") } };

  readonly chosen: string[];
  /** The id of the latest rest when this window was opened. The window closes if a later rest is taken. */
  readonly #follows: string;

  constructor({
    chosen = partyPresent(seenAsStored()).map(({ uuid }) => uuid),
    follows = latestRest(seenAsStored()),
  } = {}) {
    super();
    [this.chosen, this.#follows] = [chosen, follows];
  }

  override memento = () => ({ chosen: this.chosen, follows: this.#follows });

  protected override follows(change: Change): boolean {
    return "card" in change || "outbox" in change || super.follows(change);
  }

  protected override isOver = () => hasRestedSince(this.#follows, seenAsStored());

  #characters = (seen: Seen) =>
    [...new Set([...partyPresent(seen).map(({ uuid }) => uuid), ...this.chosen])]
      .flatMap((uuid) => seen.actor(uuid) ?? [])
      .filter(({ away }) => !away);

  protected context(): object {
    const seen = seenNow();
    return {
      // X7: time passes in a rest, so this is where the GM moves the world on.
      standing: seen
        .actorsInPlay()
        .filter(isStandingThing)
        .map((it) => ({
          uuid: it.uuid,
          name: it.name,
          clocks: clocksOf(it, seen),
          harm: itemsOfType(it, "harm").map((harm) => ({ id: harm.id, title: harmTitle(harm) })),
        }))
        .filter(({ clocks, harm }) => clocks.length + harm.length),
      waiting: waitingForAnyone(seen),
      characters: this.#characters(seen.stored).map((actor) => ({
        uuid: actor.uuid,
        name: actor.name,
        img: actorAt(actor.uuid)?.img,
        rests: this.chosen.includes(actor.uuid),
        loses: actor.grit > 0 && t("FG.Rest.Loses", { name: actor.name, grit: actor.grit }),
        harm: itemsOfType(actor, "harm").map((it) => ({
          title: harmTitle(it),
          field: fieldOf(actor, it),
          canEase: it.level > 1,
        })),
        broken: itemsOfType(actor, "gear")
          .filter(({ broken }) => broken)
          .map((it) => ({ name: it.name, field: fieldOf(actor, it) })),
      })),
    };
  }

  static #onRest(this: RestWindow, _event: Event, button: HTMLElement): Promise<void> {
    const fields = formValues<{ actor: CheckedValues } & Record<string, unknown>>(button);
    const actors = ticked(fields.actor);
    ensure(actors.length, "noCharacter");
    const chosen = (value: unknown) =>
      this.#characters(seenAsStored()).flatMap((actor) =>
        actor.items
          .filter((item) => fields[fieldOf(actor, item)] === value)
          .map(({ id }) => ({ actor: actor.uuid, item: id })),
      );
    return this.finish(() =>
      send({
        action: "longRest",
        actors,
        follows: this.#follows,
        ease: chosen("ease"),
        heal: chosen("heal"),
        mend: chosen(true),
      }),
    );
  }
}

/** C5: starts a Long Rest. It asks first if Grit would be lost, if the GM has choices to make, or with `always`. */
export async function startRest(named: readonly Actor.Implementation[], always = false): Promise<unknown> {
  ensure(named[0], "noCharacter");
  const characters = named.filter((actor) => !isAway(actor));
  ensure(characters.length, "isAway", { name: named[0].name });
  const actors = characters.map(({ uuid }) => uuid);
  const lines = characters
    .filter(gritOf)
    .map((actor) => t("FG.Rest.Loses", { name: actor.name, grit: gritOf(actor) }));
  const hasChoices = (uuid: string) =>
    actorOf(uuid, seenAsStored()).items.some((it) => it.type === "harm" || (it.type === "gear" && it.broken));
  if (game.user.isGM && (always || lines.length || actors.some(hasChoices)))
    return new RestWindow({ chosen: actors }).open();
  if (always || lines.length)
    await ask("FG.Rest.Title", { question: t("FG.Rest.Question"), lines }, { yes: "FG.Rest.Title" });
  await send({ action: "longRest", actors });
  return notify(
    "info",
    plural("FG.Rest.Done", actors.length, { names: listed(characters.map(({ name }) => name)) }),
  );
}
