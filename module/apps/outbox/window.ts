import { overdueCommands, thisTab } from "../../commands/this-tab.ts";
import { isInSync } from "../../foundry/connection.ts";
import { templatePath } from "../../foundry/system.ts";
import { t } from "../../foundry/words.ts";
import { LIMITS } from "../../rules/basics/limits.ts";
import { SideWindow } from "../../ui/side-window.ts";
import { onChange } from "../../world/changes.ts";
import { commandTitle } from "../../world/command-title.ts";

/** Lists this tab's commands whose answer from the keeper is overdue. */
export class OutboxWindow extends SideWindow {
  static override DEFAULT_OPTIONS = {
    ...SideWindow.DEFAULT_OPTIONS,
    id: "facts-and-grit-outbox",
    classes: ["fg-outbox-window"],
    window: { title: "FG.Outbox.Title", icon: "fa-solid fa-hourglass-half" },
  };
  static override PARTS = { body: { template: templatePath("apps/outbox") } };

  static watch(): void {
    const app = new OutboxWindow();
    onChange(
      () =>
        void app.show(
          overdueCommands().map(({ id }) => id),
          120,
        ),
    );
  }

  protected context(): object {
    return {
      why: t(isInSync() ? "FG.Outbox.Why" : "FG.Outbox.Offline", { seconds: LIMITS.secondsToLapse }),
      commands: overdueCommands().map((it) => ({
        id: it.id,
        title: commandTitle(it.command),
        note: t(thisTab.outbox.isBegun(it) ? "FG.Outbox.Begun" : "FG.Outbox.OnItsWay"),
      })),
    };
  }
}
