import { notify } from "../../foundry/notices.ts";
import { templatePath } from "../../foundry/system.ts";
import { t } from "../../foundry/words.ts";
import { ensure } from "../../rules/basics/refusal.ts";
import { guarded } from "../../ui/controls.ts";
import { formValues } from "../../ui/forms.ts";
import { LiveWindow } from "../../ui/window.ts";
import { actorsIn, importIfMissing } from "../../world/importing.ts";
import { hasOwnSetting } from "../../world/own-setting.ts";
import { plays } from "../../world/players.ts";
import { assign } from "./assigning.ts";

/** The choice that imports a character without giving it to a player. */
const UNASSIGNED = "unassigned";

const { NONE, OBSERVER, OWNER } = CONST.DOCUMENT_OWNERSHIP_LEVELS;

/** The users who can be given a character: players, Assistants, this GM, and any Gamemaster who already has one. */
const players = () =>
  game.users.filter(
    (user) =>
      user.hasRole("PLAYER") && (!user.hasRole("GAMEMASTER") || user.isSelf || user.character !== null),
  );

/** The users who have this character: players by explicit ownership, and GMs if they play it. */
const holdersOf = (actor: Actor.Implementation) =>
  game.users.filter((user) => (user.isGM ? plays(user, actor) : actor.ownership[user.id] === OWNER));

/** The user whom the window shows as this character's player. */
function playerOf(actor: Actor.Implementation): User.Implementation | undefined {
  const holders = holdersOf(actor).filter((user) => user.hasRole("PLAYER"));
  return holders.find((user) => user.character === actor) ?? holders[0];
}

/** Gives a character to a player and takes it from all who had it. Nothing is written if its player is unchanged. */
async function give(actor: Actor.Implementation, player: User.Implementation | undefined): Promise<void> {
  if (playerOf(actor) === player) return;
  const usual = actor.ownership.default ?? NONE;
  const level = usual === OWNER ? OBSERVER : usual;
  const ownership = {
    ...Object.fromEntries(holdersOf(actor).map(({ id }) => [id, level])),
    ...(player && { [player.id ?? ""]: OWNER }),
  };
  ensure(await actor.update({ ownership }, { diff: false }), "writeFailed");
}

/** Gives the ready-made characters, and the world's own, to players. */
export class HandoutWindow extends LiveWindow {
  static override DEFAULT_OPTIONS = {
    classes: ["fg-handout-window"],
    window: { title: "FG.Handout.Title", icon: "fa-solid fa-user-plus" },
    actions: { handOut: guarded(this.#onHandOut) },
  };
  static override PARTS = { body: { template: templatePath("apps/handout") } };

  #ready = hasOwnSetting() ? Promise.resolve([]) : actorsIn("actors");

  protected override follows = () => false;

  /** The world's own characters, and then the ready-made ones: the world's copy, if one was imported. */
  async #characters(): Promise<Actor.Implementation[]> {
    const ready = (await this.#ready).map((actor) => game.actors.get(actor.id ?? "") ?? actor);
    return [...game.actors.filter((it) => !ready.includes(it)), ...ready].filter(
      ({ type }) => type === "character",
    );
  }

  protected async context(): Promise<object> {
    const characters = await this.#characters();
    const held = new Map(characters.map((actor) => [actor, actor.pack ? undefined : playerOf(actor)]));
    const ready = (await this.#ready).map(({ id }) => id);
    const isOwn = ({ id }: Actor.Implementation) => !ready.includes(id);
    const hasOwn = characters.some(isOwn);
    const idle = players().filter(
      (user) => !user.isGM && !user.character && ![...held.values()].includes(user),
    );
    const noPlayers = players().every(({ isSelf }) => isSelf);
    const labelOf = ({ isSelf, name }: User.Implementation) => (isSelf ? t("FG.Handout.Me", { name }) : name);
    return {
      noPlayers,
      characters: characters.map((actor) => {
        const { id, name, img, system } = actor;
        const suggested =
          held.get(actor) ?? ((hasOwn ? isOwn(actor) : actor.pack) ? idle.shift() : undefined);
        const withNoPlayers = hasOwn && actor.pack ? "" : UNASSIGNED;
        return {
          id,
          name,
          img,
          concept: "concept" in system ? system.concept : "",
          choices: [
            { value: "", label: t("FG.Handout.LeaveOut") },
            { value: UNASSIGNED, label: t("FG.Handout.Unassigned") },
            ...players().map((user) => ({ value: user.id, label: labelOf(user) })),
          ],
          chosen: suggested?.id ?? (noPlayers ? withNoPlayers : ""),
        };
      }),
    };
  }

  static async #onHandOut(this: HandoutWindow, _event: Event, button: HTMLElement): Promise<void> {
    const choices = formValues<Record<string, string>>(button);
    const shown = (await this.#characters()).filter(({ id }) => (id ?? "") in choices);
    const given = new Map<Actor.Implementation, User.Implementation | undefined>();
    const changed = new Set<Actor.Implementation>();
    for (const listed of shown) {
      const choice = choices[listed.id ?? ""] ?? "";
      if (!choice && listed.pack) continue;
      const [actor, player] = [await importIfMissing(listed), game.users.get(choice)];
      if (!player || playerOf(actor) !== player) changed.add(actor);
      await give(actor, player);
      given.set(actor, player);
    }
    for (const player of players()) {
      const own = [...given.keys()].filter((actor) => given.get(actor) === player);
      const lost = [...changed].filter((actor) => given.get(actor) !== player);
      await assign(player, { own, lost, gained: own.filter((actor) => changed.has(actor)) });
    }
    notify("info", t("FG.Handout.Done"));
    await this.dismiss();
  }
}
