import { editItem, ensureWritten } from "../../commands/item-edits.ts";
import { send } from "../../commands/sending.ts";
import { seenNow } from "../../commands/shown.ts";
import { skillName } from "../../foundry/starter-skills.ts";
import { nextSort, openSheet, templatePath } from "../../foundry/system.ts";
import { signed, t } from "../../foundry/words.ts";
import { ensure } from "../../rules/basics/refusal.ts";
import * as shape from "../../rules/basics/shape.ts";
import { visible } from "../../rules/basics/typography.ts";
import { itemsOfType } from "../../rules/model/actors.ts";
import { namesake } from "../../rules/model/items.ts";
import { looksSecret, secrecyIn } from "../../text/marks.ts";
import { addBeside, addFrom, holderAt, listenToAddFields } from "../../ui/add-fields.ts";
import { guarded, repeatable, singleClick } from "../../ui/controls.ts";
import { sendingDrafts } from "../../ui/drafts.ts";
import { formValues } from "../../ui/forms.ts";
import { itemAt } from "../../ui/item-rows.ts";
import { LiveWindow } from "../../ui/window.ts";
import { aboutChoices } from "../../views/bonds.ts";
import { ownCharacters } from "../../world/party.ts";
const STEPS = ["name", "skills", "facts", "bond"] as const;

const RATINGS = [0, 1, 2];

/** Make my character: a name, ratings, three Facts, a bond and a want. Each is stored as it is given, so it can be left at any point. */
export class MakerWindow extends LiveWindow {
  static override DEFAULT_OPTIONS = {
    classes: ["fg-maker-window"],
    window: { title: "FG.Maker.Title", icon: "fa-solid fa-user-pen" },
    actions: {
      begin: guarded(this.#onBegin),
      rate: repeatable(this.#onRate),
      step: singleClick(this.#onStep),
      addItems: repeatable(addBeside),
      deleteItem: guarded((_event, button) => editItem(itemAt(holderAt(button), button), null)),
      done: guarded(this.#onDone),
    },
  };

  static override PARTS = { body: { template: templatePath("apps/maker") } };

  static show = () => new MakerWindow().open();

  #step = 1;

  override memento = () => null;

  get #actor(): Actor.Implementation | undefined {
    return game.user.character ?? ownCharacters()[0];
  }

  protected context(): object {
    const seen = seenNow();
    const actor = seen.actor(this.#actor?.uuid ?? "");
    const step = actor ? this.#step : 0;
    return {
      is: { [STEPS[step] ?? ""]: true },
      steps: STEPS.map((id, index) => ({ label: t(`FG.Maker.Step.${id}`), isCurrent: index === step })),
      lead: t(`FG.Maker.Lead.${STEPS[step]}`),
      canGoBack: step > 1,
      editable: true,
      uuid: actor?.uuid,
      skills: itemsOfType(actor, "skill").map(({ id, rating, ...skill }) => ({
        id,
        name: skillName(skill),
        choices: RATINGS.map((value) => ({ value, label: signed(value), chosen: value === rating })),
      })),
      facts: itemsOfType(actor, "fact").map(({ id, name }) => ({ id, name })),
      people: actor && aboutChoices(null, actor.uuid, seen),
    };
  }

  protected override async _onFirstRender(context: object, options: object): Promise<void> {
    await super._onFirstRender(context, options);
    listenToAddFields(this.element);
  }

  static async #onBegin(this: MakerWindow, _event: Event, button: HTMLElement): Promise<void> {
    const name = visible(formValues<{ name: string }>(button).name);
    await sendingDrafts([...(button.closest("form")?.elements ?? [])], () =>
      send({ action: "makeCharacter", name }),
    );
  }

  static #onRate(this: MakerWindow, _event: Event, button: HTMLElement): Promise<void> {
    return editItem(itemAt(this.#actor, button), { rating: Number(button.dataset.value) });
  }

  static async #onStep(this: MakerWindow, _event: Event, { dataset }: HTMLElement): Promise<void> {
    const field = this.element.querySelector("textarea");
    if (field?.value.trim()) await addFrom(field);
    this.#step += Number(dataset.by);
    await this.render();
    this.element.querySelector<HTMLElement>("textarea, input")?.focus();
  }

  static #onDone(this: MakerWindow, _event: Event, button: HTMLElement): Promise<void> {
    const [{ bond, about = "", wants }, actor] = [
      formValues<{ bond: string; wants: string; about?: string }>(button),
      this.#actor,
    ];
    ensure(actor, "actorGone");
    const { name, secret = looksSecret(name) } = secrecyIn(visible(bond));
    ensure(!namesake(actor.items.contents, { type: "fact", name }), "alreadyKnown", {
      name: actor.name,
      fact: name,
    });
    const fact = {
      type: "fact",
      name: shape.name(name, "name"),
      sort: nextSort(actor),
      system: { secret, about: about || null },
    } as const;
    const wanted = secrecyIn(visible(wants));
    const thread = {
      type: "thread",
      name: shape.name(wanted.name, "name"),
      system: { secret: wanted.secret ?? looksSecret(wanted.name) },
    } as const;
    const items = [fact, thread].filter((it) => it.name && !namesake(actor.items.contents, it));
    return this.finish(async () => {
      if (items.length) await ensureWritten(actor.createEmbeddedDocuments("Item", items));
      await openSheet(actor);
    });
  }
}
