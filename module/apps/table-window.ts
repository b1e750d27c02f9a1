import { actorAt, templatePath } from "../foundry/system.ts";
import { t } from "../foundry/words.ts";
import type { Change } from "../table/changes.ts";
import { isInPlay, party } from "../table/holders.ts";
import { unfinishedPlan } from "../table/journal.ts";
import { isStuck, resume } from "../table/keeper.ts";
import { send } from "../table/relay.ts";
import { cardTitle, harmTitle } from "../table/titles.ts";
import { worldFor } from "../table/world.ts";
import { CallWindow } from "./call-window.ts";
import type { Handlers } from "./controls.ts";
import { DeclareWindow } from "./declare-window.ts";
import { askEndScene, askLongRest } from "./dialogs.ts";
import { HandoutWindow } from "./handout-window.ts";
import { popOut, waitingList } from "./waiting.ts";
import { LiveWindow } from "./window.ts";

function stuckOn(): string | false {
  const cards = unfinishedPlan()?.steps.flatMap((step) =>
    step.do === "post" || step.do === "update" ? step.card : [],
  );
  return isStuck() && t("FG.Table.Stuck", { what: cards?.[0] ? cardTitle(cards[0]) : t("FG.Table.Upkeep") });
}

/** The GM's view of the whole table. */
export class TableWindow extends LiveWindow {
  static override DEFAULT_OPTIONS = {
    id: "facts-and-grit-table",
    classes: ["fg-table-window"],
    window: { title: "FG.Table.Title", icon: "fa-solid fa-users", resizable: true },
    position: { width: 520, height: 620 },
  };
  static override PARTS = { body: { template: templatePath("apps/table") } };

  static #only: TableWindow | undefined;

  static show = () => (TableWindow.#only ??= new TableWindow()).open();

  protected override follows(change: Change): boolean {
    return !("journal" in change) || isStuck() || this.element.querySelector(".fg-alert") !== null;
  }

  protected context(): object {
    const world = worldFor();
    const shown = (actor: Actor.Implementation) => {
      const { grit = 0, items = [] } = world.holder(actor.uuid) ?? {};
      return {
        ...{ uuid: actor.uuid, name: actor.name, img: actor.img, grit, inPlay: isInPlay(actor) },
        harm: items.filter((item) => item.type === "harm").map(harmTitle),
        facts: items.filter((item) => item.type === "fact"),
      };
    };
    const situations = game.actors.filter((actor) => actor.type === "situation").map(shown);
    return {
      party: party().map(shown),
      inPlay: situations.filter((it) => it.inPlay),
      prepared: situations.filter((it) => !it.inPlay),
      waiting: waitingList(world),
      stuck: stuckOn(),
    };
  }

  protected handlers(): Handlers {
    const actorOf = ({ dataset }: HTMLElement) => actorAt(dataset.actor ?? "");
    return {
      popOut,
      call: () => new CallWindow().open(),
      declare: () => new DeclareWindow().open(),
      endScene: askEndScene,
      rest: () => askLongRest(party()),
      handOut: () => new HandoutWindow().open(),
      sheet: (control) => actorOf(control)?.sheet?.render(true),
      grit: ({ dataset }) =>
        send({ action: "changeGrit", actor: dataset.actor ?? "", by: Number(dataset.by) }),
      play: (control) => actorOf(control)?.update({ system: { inPlay: control.dataset.play === "true" } }),
      retry: () => resume(),
      skip: () => resume({ skipping: true }),
    };
  }
}
