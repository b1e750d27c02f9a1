import { actorsIn, inWorld } from "../documents/importing.ts";
import { notify } from "../foundry/notices.ts";
import { templatePath } from "../foundry/system.ts";
import { t } from "../foundry/words.ts";
import { ensure } from "../rules/refusal.ts";
import { guarded } from "./controls.ts";
import { formValues } from "./forms.ts";
import { LiveWindow } from "./window.ts";

/** The value that brings a character into the world for nobody yet. */
const UNASSIGNED = "unassigned";

const players = () => game.users.filter((user) => !user.isGM);

/** The player who has this character: the one that it is assigned to, or else one who was given its ownership. */
function playerOf(actor: Actor.Implementation | undefined): User.Implementation | undefined {
  const owners = players().filter(({ id }) => actor?.ownership[id] === CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER);
  return owners.find((user) => user.character === actor) ?? owners[0];
}

/** Takes a character from the player who had it, if that is another, and gives it to this one. */
async function give(actor: Actor.Implementation, player: User.Implementation | undefined): Promise<void> {
  const before = playerOf(actor);
  if (before === player) return;
  const { NONE, OWNER } = CONST.DOCUMENT_OWNERSHIP_LEVELS;
  const ownership = {
    ...(before && { [before.id ?? ""]: actor.ownership.default ?? NONE }),
    ...(player && { [player.id ?? ""]: OWNER }),
  };
  ensure(await actor.update({ ownership }), "writeFailed");
}

/** Brings the starter scene's cast into the world, and gives characters to players. */
export class HandoutWindow extends LiveWindow {
  static override DEFAULT_OPTIONS = {
    classes: ["fg-handout-window"],
    window: { title: "FG.Handout.Title", icon: "fa-solid fa-user-plus" },
    actions: { handOut: guarded(this.#onHandOut) },
  };
  static override PARTS = { body: { template: templatePath("apps/handout") } };

  #ready = actorsIn("actors");

  protected override follows = () => false;

  /** The ready actors, each as the world has it if it does, and then the world's own characters. */
  async #actors(): Promise<Actor.Implementation[]> {
    const ready = (await this.#ready).map((actor) => game.actors.get(actor.id ?? "") ?? actor);
    return [...new Set([...ready, ...game.actors.filter((actor) => actor.type === "character")])];
  }

  protected async context(): Promise<object> {
    const idle = players().filter((user) => !user.character);
    const characters = (await this.#actors()).filter((actor) => actor.type === "character");
    return {
      noPlayers: !players().length,
      characters: characters.map(({ id, name, img, system }) => {
        const suggested = game.actors.has(id ?? "") ? playerOf(game.actors.get(id ?? "")) : idle.shift();
        return {
          id,
          name,
          img,
          concept: "concept" in system ? system.concept : "",
          choices: [
            { value: "", label: t("FG.Handout.LeaveOut") },
            { value: UNASSIGNED, label: t("FG.Handout.Unassigned"), selected: !players().length },
            ...players().map((user) => ({ value: user.id, label: user.name, selected: user === suggested })),
          ],
        };
      }),
    };
  }

  static async #onHandOut(this: HandoutWindow, _event: Event, button: HTMLElement): Promise<void> {
    const choices = formValues<Record<string, string>>(button);
    const given: Actor.Implementation[] = [];
    for (const listed of await this.#actors()) {
      const choice = listed.type === "character" ? choices[listed.id ?? ""] : UNASSIGNED;
      if (!choice) continue;
      const actor = await inWorld(listed);
      if (actor.type === "character") await give(actor, game.users.get(choice));
      given.push(actor);
    }
    for (const player of players()) {
      const { character } = player;
      if (character && (!given.includes(character) || choices[character.id] === player.id)) continue;
      await player.update({ character: given.find(({ id }) => choices[id ?? ""] === player.id)?.id ?? null });
    }
    notify("info", t("FG.Handout.Done"));
    await this.dismiss();
  }
}
