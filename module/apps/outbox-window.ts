import { onChange } from "../documents/changes.ts";
import { commandTitle } from "../documents/command-title.ts";
import { isInTouch } from "../foundry/connection.ts";
import { notify } from "../foundry/notices.ts";
import { templatePath } from "../foundry/system.ts";
import { t } from "../foundry/words.ts";
import { canTakeBack, isBeingWritten, isOverdue, takeBack, unlanded } from "../keeper/outbox.ts";
import { LIMITS } from "../rules/limits.ts";
import { singleClick } from "./controls.ts";
import { SideWindow } from "./side-window.ts";

const overdue = () => unlanded().filter(isOverdue);

/** This tab's commands that the keeper has not answered in good time, each with a way to take it back. */
export class OutboxWindow extends SideWindow {
  static override DEFAULT_OPTIONS = {
    ...SideWindow.DEFAULT_OPTIONS,
    id: "facts-and-grit-outbox",
    classes: ["fg-outbox-window"],
    window: { title: "FG.Outbox.Title", icon: "fa-solid fa-hourglass-half" },
    actions: {
      takeBack: singleClick((_event, { dataset }) => {
        takeBack(dataset.command ?? "");
        notify("info", t("FG.Outbox.TakenBack"));
      }),
    },
  };
  static override PARTS = { body: { template: templatePath("apps/outbox") } };

  static watch(): void {
    const app = new OutboxWindow();
    onChange(
      () =>
        void app.show(
          overdue().map(({ id }) => id),
          120,
        ),
    );
  }

  protected context(): object {
    return {
      why: t(isInTouch() ? "FG.Outbox.Why" : "FG.Outbox.Offline", { seconds: LIMITS.secondsToLapse }),
      commands: overdue().map((it) => ({
        id: it.id,
        title: commandTitle(it.command),
        canTakeBack: canTakeBack(it),
        note: t(isBeingWritten(it) ? "FG.Outbox.Begun" : "FG.Outbox.OnItsWay"),
      })),
    };
  }
}
