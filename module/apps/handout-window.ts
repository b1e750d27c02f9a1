import { notify } from "../foundry/notices.ts";
import { SYSTEM, templatePath } from "../foundry/system.ts";
import { t } from "../foundry/words.ts";
import { ensure } from "../rules/refusal.ts";
import { guarded } from "./controls.ts";
import { formValues } from "./forms.ts";
import { LiveWindow } from "./window.ts";

/** The value that brings a character into the world for nobody yet. */
const UNASSIGNED = "unassigned";

async function readyActors(): Promise<Actor.Implementation[]> {
  const documents: unknown[] = (await game.packs.get(`${SYSTEM}.actors`)?.getDocuments()) ?? [];
  return documents.filter((it) => it instanceof Actor).sort((a, b) => a.name.localeCompare(b.name));
}

/** An actor keeps its compendium id, so handing it out again finds it and makes no copy. */
async function inWorld(ready: Actor.Implementation): Promise<Actor.Implementation> {
  const known = game.actors.get(ready.id ?? "");
  const actor =
    known ??
    (await Actor.implementation.create(game.actors.fromCompendium(ready, { keepId: true }), {
      keepId: true,
    }));
  ensure(actor, "writeFailed");
  return actor;
}

/** Brings the starter scene's cast into the world, and gives the ready characters to players. */
export class HandoutWindow extends LiveWindow {
  static override DEFAULT_OPTIONS = {
    classes: ["fg-handout-window"],
    window: { title: "FG.Handout.Title", icon: "fa-solid fa-user-plus" },
    actions: { handOut: guarded(this.#onHandOut) },
  };
  static override PARTS = { body: { template: templatePath("apps/handout") } };

  #ready = readyActors();

  protected override follows = () => false;

  protected async context(): Promise<object> {
    const players = game.users.filter((user) => !user.isGM);
    const idle = players.filter((user) => !user.character);
    const characters = (await this.#ready).filter((actor) => actor.type === "character");
    return {
      noPlayers: !players.length,
      characters: characters.map(({ id, name, img, system }) => {
        const suggested =
          players.find((user) => user.character?.id === id) ??
          (game.actors.has(id ?? "") ? undefined : idle.shift());
        return {
          ...{ id, name, img, concept: "concept" in system ? system.concept : "" },
          choices: [
            { value: "", label: t("FG.Handout.LeaveOut") },
            { value: UNASSIGNED, label: t("FG.Handout.Unassigned"), selected: !players.length },
            ...players.map((user) => ({ value: user.id, label: user.name, selected: user === suggested })),
          ],
        };
      }),
    };
  }

  static async #onHandOut(this: HandoutWindow, _event: Event, button: HTMLElement): Promise<void> {
    const choices = formValues<Record<string, string>>(button);
    for (const ready of await this.#ready) {
      const choice = ready.type === "character" ? choices[ready.id ?? ""] : UNASSIGNED;
      if (!choice) continue;
      const actor = await inWorld(ready);
      const player = game.users.get(choice);
      if (!player) continue;
      await actor.update({ ownership: { [player.id]: CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER } });
      if (!player.character) await player.update({ character: actor.id });
    }
    notify("info", t("FG.Handout.Done"));
    await this.close({ animate: false });
  }
}
