import { send, shownSnapshot } from "../api/actions.ts";
import { isInPlay, party } from "../documents/actors.ts";
import type { Change } from "../documents/changes.ts";
import { cardTitle, harmTitle } from "../documents/titles.ts";
import { actorAt, openSheet, templatePath } from "../foundry/system.ts";
import { t } from "../foundry/words.ts";
import { isStuck, resume } from "../keeper/keeper.ts";
import { stepsOf, unfinishedPlan } from "../keeper/plan.ts";
import { CallWindow } from "./call-window.ts";
import { guarded, repeatable } from "./controls.ts";
import { DeclareWindow } from "./declare-window.ts";
import { askLongRest } from "./dialogs.ts";
import { HandoutWindow } from "./handout-window.ts";
import { askEndScene } from "./scene-end.ts";
import { popOut, waitingForAnyone } from "./waiting.ts";
import { LiveWindow } from "./window.ts";

const actorOn = ({ dataset }: HTMLElement) => actorAt(dataset.actor ?? "");

/** What to tell the GM of a plan that a failing write has stopped. */
function stuckOn(): string | false {
  const plan = isStuck() && unfinishedPlan();
  if (!plan) return false;
  const [card] = stepsOf(plan).flatMap((step) =>
    step.do === "post" || step.do === "update" ? step.card : [],
  );
  return t("FG.Table.Stuck", { what: card ? cardTitle(card) : t("FG.Table.Upkeep") });
}

/** The GM's view of the whole table. */
export class TableWindow extends LiveWindow {
  static override DEFAULT_OPTIONS = {
    id: "facts-and-grit-table",
    classes: ["fg-table-window"],
    window: { title: "FG.Table.Title", icon: "fa-solid fa-users", resizable: true },
    position: { width: 520, height: 620 },
    actions: {
      popOut: guarded(popOut),
      call: guarded(() => new CallWindow().open()),
      declare: guarded(() => new DeclareWindow().open()),
      endScene: guarded(askEndScene),
      rest: guarded(() => askLongRest(party())),
      handOut: guarded(() => new HandoutWindow().open()),
      openSheet: repeatable((_event, button) => openSheet(actorOn(button))),
      changeGrit: repeatable((_event, { dataset }) =>
        send({ action: "changeGrit", actor: dataset.actor ?? "", by: Number(dataset.by) }),
      ),
      setInPlay: guarded((_event, button) =>
        actorOn(button)?.update({ system: { inPlay: button.dataset.play === "true" } }),
      ),
      retry: guarded(() => resume()),
      skip: guarded(() => resume({ skipping: true })),
    },
  };
  static override PARTS = { body: { template: templatePath("apps/table") } };

  static show = () => new TableWindow().open();

  protected override follows(change: Change): boolean {
    return !("plan" in change) || isStuck() || this.element.querySelector(".fg-alert") !== null;
  }

  protected context(): object {
    const snapshot = shownSnapshot();
    const shown = (actor: Actor.Implementation) => {
      const { grit = 0, items = [] } = snapshot.actor(actor.uuid) ?? {};
      return {
        ...{ uuid: actor.uuid, name: actor.name, img: actor.img, grit, inPlay: isInPlay(actor) },
        pending: grit !== snapshot.stored.actor(actor.uuid)?.grit,
        harm: items.filter((item) => item.type === "harm").map(harmTitle),
        facts: items.filter((item) => item.type === "fact"),
      };
    };
    const situations = game.actors.filter((actor) => actor.type === "situation").map(shown);
    return {
      party: party().map(shown),
      inPlay: situations.filter((it) => it.inPlay),
      prepared: situations.filter((it) => !it.inPlay),
      waiting: waitingForAnyone(snapshot),
      stuck: stuckOn(),
    };
  }
}
