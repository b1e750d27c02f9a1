import { ensureFolder } from "../../commands/importing-notes.ts";
import { notify } from "../../foundry/notices.ts";
import { asStarter, skillName, starterSkills } from "../../foundry/starter-skills.ts";
import { newId, nextSort, SYSTEM, templatePath } from "../../foundry/system.ts";
import { signed, t } from "../../foundry/words.ts";
import { normalise } from "../../rules/basics/names.ts";
import { ensure, unlessRefused } from "../../rules/basics/refusal.ts";
import { actorOf, itemsOfType, skillNamed } from "../../rules/model/actors.ts";
import { namesake } from "../../rules/model/items.ts";
import type { TypedItem } from "../../text/fields.ts";
import { printName } from "../../text/person.ts";
import { type Renaming, renamingsIn } from "../../text/renamings.ts";
import { withoutRepeats } from "../../text/typed.ts";
import { itemData, itemReader } from "../../ui/add-fields.ts";
import { guarded } from "../../ui/controls.ts";
import { formValues, ticked, type CheckedValues } from "../../ui/forms.ts";
import { followTyping, readingIn } from "../../ui/readings.ts";
import { storedText } from "../../ui/rich-text.ts";
import { LiveWindow } from "../../ui/window.ts";
import { actorFinder } from "../../world/notes/imports.ts";
import { seenAsStored } from "../../world/seen.ts";

/** The folder that holds a world's own Skills, unless the GM has chosen another folder. */
const OWN_SKILLS = "fgFolderSkills00";

const reader = () => itemReader("skill");

const ownFolder = () => game.folders.get(game.settings.get(SYSTEM, "startingSkills"));

const ownSkills = () =>
  game.items
    .filter(({ type, folder }) => type === "skill" && Boolean(folder) && folder === ownFolder())
    .sort((a, b) => a.sort - b.sort);

const characters = () => game.actors.filter(({ type }) => type === "character");

/** What a list of Skills would do to a character. One that has a rating or its own description is only dropped if asked. */
function changeFor(
  actor: Actor.Implementation,
  list: readonly { name: string }[],
  usual: ReadonlySet<unknown>,
  renamings: readonly Renaming[] = [],
) {
  const all = itemsOfType(seenAsStored(actor).actor(actor.uuid), "skill");
  const renames = renamings.flatMap(({ from, to }) => {
    const [old, twin] = [from, to].map((name) => namesake(all, { type: "skill", name }));
    return old && (!twin || twin === old) ? { _id: old.id, name: to } : [];
  });
  const held = all.filter(({ id }) => !renames.some(({ _id }) => _id === id));
  const isListed = ({ name, aliases }: (typeof held)[number]) =>
    list.some((it) => [name, ...aliases].some((each) => normalise(each) === normalise(it.name)));
  const plain = actorOf(actor.uuid, seenAsStored());
  const isBlank = ({ id, rating }: (typeof held)[number]) =>
    !rating && usual.has(storedText(actor.items.get(id, { strict: true }), "system.description"));
  const unlisted = held.filter((it) => !isListed(it));
  return {
    renames,
    gains: list.filter(({ name }) => !skillNamed(plain, name) && !renames.some((it) => it.name === name)),
    loses: unlisted.filter(isBlank),
    keeps: unlisted.filter((it) => !isBlank(it)),
  };
}

/** Start my own setting: a pasted list becomes the world's Skills, and its characters are offered the change. */
export class SkillsWindow extends LiveWindow {
  static override DEFAULT_OPTIONS = {
    classes: ["fg-skills-window"],
    window: { title: "FG.Skills.Title", icon: "fa-solid fa-earth-europe" },
    actions: { apply: guarded(this.#onApply) },
  };

  static override PARTS = { body: { template: templatePath("apps/skills") } };

  static show = () => new SkillsWindow().open();

  /** Opens the window if some character lacks one of the world's own Skills. */
  static async offerChange(): Promise<unknown> {
    const list = ownSkills().map(({ name }) => ({ name }));
    return characters().some((it) => changeFor(it, list, new Set()).gains.length) && SkillsWindow.show();
  }

  readonly #starters = starterSkills();

  override memento = () => null;

  get #field() {
    return this.element?.querySelector("textarea");
  }

  async #usualDescriptions(): Promise<Set<unknown>> {
    const listed = [...(await this.#starters), ...ownSkills()];
    return new Set(["", ...listed.map(({ system }) => Reflect.get(system, "description"))]);
  }

  #list(): TypedItem[] {
    if (!this.#field) return ownSkills().map(({ name }) => ({ type: "skill", name }));
    return withoutRepeats(readingIn(this.#field, reader())).filter(({ type }) => type === "skill");
  }

  /** The Skills that the list may have renamed. One whose spelling has hardly changed is ticked, unless the GM unticks it. */
  #renamings(list: readonly TypedItem[]): (Renaming & { isTicked: boolean })[] {
    const names = (some: readonly { name: string }[]) => some.map(({ name }) => name);
    const boxes = [...(this.element?.querySelectorAll<HTMLInputElement>("[name=rename]") ?? [])];
    return renamingsIn(names(ownSkills()), names(list)).map((it) => {
      const chosen = boxes.find((box) => box.value === it.from && box.checked !== box.defaultChecked);
      return { ...it, isTicked: chosen?.checked ?? it.isClose };
    });
  }

  protected async context(): Promise<object> {
    const [list, usual] = [unlessRefused(() => this.#list()) ?? [], await this.#usualDescriptions()];
    const renamings = this.#renamings(list);
    const agreed = renamings.filter(({ isTicked }) => isTicked);
    const changes = (list.length ? characters() : []).map((actor) => ({
      actor,
      ...changeFor(actor, list, usual, agreed),
    }));
    return {
      renamings: renamings.map(({ from, to, isClose }) => ({
        from,
        isClose,
        label: t("FG.Skills.Rename", { from, to }),
      })),
      text: ownSkills()
        .map(({ name }) => printName(name))
        .join("\n"),
      characters: changes
        .filter(
          ({ gains, loses, keeps, renames }) => renames.length + gains.length + loses.length + keeps.length,
        )
        .map(({ actor, gains, loses, keeps }) => ({
          id: actor.id,
          name: actor.name,
          img: actor.img,
          change: t("FG.Skills.Change", { gains: gains.length, loses: loses.length }),
          keeps: keeps.map(({ id, rating, ...skill }) => ({
            value: `${actor.id} ${id}`,
            label: t("FG.Skills.Drop", { name: skillName(skill), rating: signed(rating) }),
          })),
        })),
    };
  }

  protected override async _onFirstRender(context: object, options: object): Promise<void> {
    await super._onFirstRender(context, options);
    followTyping(this.element, "textarea", reader);
  }

  protected override altered = () => this.refresh();

  /** Makes the world's folder hold this list. A Skill that is no longer listed leaves the folder, and is not deleted. */
  async #store(list: readonly TypedItem[], renamings: readonly Renaming[]): Promise<void> {
    const renames = renamings.map(({ from, to }) => ({
      _id: ownSkills().find(({ name }) => name === from)?.id,
      name: to,
    }));
    await Item.implementation.updateDocuments(renames);
    const [before, starters, folder] = [ownSkills(), await this.#starters, ownFolder()?.id ?? OWN_SKILLS];
    await ensureFolder(folder, "Item", t("FG.Sheet.Skills"));
    const held = game.items.filter((it) => it.folder?.id === folder);
    const sortOf = ({ name }: { name: string }) =>
      (1 + list.findIndex((it) => normalise(it.name) === normalise(name))) * CONST.SORT_INTEGER_DENSITY;
    const added = list.filter(({ name }) => !namesake(held, { type: "skill", name }));
    await Item.implementation.createDocuments(
      added.map((it) => ({
        ...asStarter(itemData(it, actorFinder()), starters),
        folder,
        sort: sortOf(it),
      })),
    );
    await Item.implementation.updateDocuments(
      before.map((it) => ({ _id: it.id, ...(sortOf(it) ? { sort: sortOf(it) } : { folder: null }) })),
    );
    await game.settings.set(SYSTEM, "startingSkills", folder);
  }

  static async #onApply(this: SkillsWindow, _event: Event, button: HTMLElement): Promise<void> {
    const [list, { actor: chosen, drop }] = [
      this.#list(),
      formValues<{ actor: CheckedValues; drop: CheckedValues }>(button),
    ];
    ensure(list.length, "noSkills");
    const usual = await this.#usualDescriptions();
    const renamings = this.#renamings(list).filter(({ isTicked }) => isTicked);
    await this.finish(async () => {
      await this.#store(list, renamings);
      for (const actor of characters().filter(({ id }) => ticked(chosen).includes(id))) {
        const { gains, loses, keeps, renames } = changeFor(actor, list, usual, renamings);
        await actor.updateEmbeddedDocuments("Item", renames);
        const gained = ownSkills().filter(({ name }) =>
          gains.some((it) => normalise(it.name) === normalise(name)),
        );
        await actor.createEmbeddedDocuments(
          "Item",
          gained.map((it) => ({
            ...it.toObject(),
            _id: newId(),
            folder: null,
            sort: nextSort(actor) + it.sort,
          })),
        );
        const dropped = [...loses, ...keeps.filter(({ id }) => ticked(drop).includes(`${actor.id} ${id}`))];
        await actor.deleteEmbeddedDocuments(
          "Item",
          dropped.map(({ id }) => id),
        );
      }
      notify("info", t("FG.Skills.Done"));
    });
  }
}
