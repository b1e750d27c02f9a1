// This tab's outbox, election and keeper, joined to Foundry's hooks and socket.
import { notify, reporting } from "../foundry/notices.ts";
import { carryAcrossReloads } from "../foundry/reloads.ts";
import { t } from "../foundry/words.ts";
import { isOverdue } from "../keeper/packets.ts";
import { Tab } from "../keeper/tab.ts";
import { stillToMake, writesOf } from "../keeper/writes.ts";
import { Refusal, refuse } from "../rules/basics/refusal.ts";
import type { Command } from "../rules/model/commands.ts";
import { announce, onChange } from "../world/changes.ts";
import { commandTitle } from "../world/command-title.ts";
import { unfinishedPlan } from "../world/plans.ts";
import { CHANNEL, PORTS } from "./foundry-ports.ts";

export const thisTab = new Tab(PORTS);

export const { isKeeper, mayKeep } = thisTab.election;
export const { unlanded } = thisTab.outbox;

export const overdueCommands = () => unlanded().filter((it) => isOverdue(it, PORTS.now()));

/** A `catch` handler that adds the command's title to a "lapsed" Refusal, so that the notice can name the command. */
export const namingIfLapsed = (command: Command) => (error: unknown) => {
  if (!(error instanceof Refusal && error.reason === "lapsed")) throw error;
  refuse("lapsed", { ...error.details, what: commandTitle(command) });
};

/** Whether each command that was sent again after a reload lands in the end, by the command's id. */
export const resent = new Map<string, Promise<boolean>>();

/** The reload is timed on this computer's clock, because server time restarts if the world is relaunched. */
function resendAfterReload(): void {
  const before = carryAcrossReloads("commands", () => ({ at: Date.now(), all: thisTab.outbox.toResend() }));
  for (const earlier of before?.all ?? []) {
    const timeLeft = earlier.timeLeft - Math.abs(Date.now() - (before?.at ?? 0));
    const resend = () =>
      thisTab.outbox.resend({ ...earlier, timeLeft }).catch(namingIfLapsed(earlier.command));
    resent.set(earlier.id, reporting(resend));
  }
}

export function connectThisTab(): void {
  const { election, keeper, outbox } = thisTab;
  let dismissStuck: (() => void) | undefined;
  keeper.onStuckChanged = () => {
    dismissStuck?.();
    dismissStuck = keeper.isStuck() ? notify("error", t("FG.Notice.Stuck"), { permanent: true }) : undefined;
    announce({ plan: true });
  };
  outbox.onChanged = (command) => announce({ outbox: command });
  outbox.onDoneLate = (command) =>
    notify("warning", t("FG.Outbox.DoneAfterAll", { what: commandTitle(command) }), { permanent: true });

  game.socket?.on(CHANNEL, (packet: unknown, from: string) => thisTab.onPacket(packet, from));
  game.socket?.on("disconnect", () => election.onUsersChanged());
  Hooks.on("userConnected", ({ isGM }, active) => thisTab.onUserConnected({ isGM, active }));
  Hooks.on("updateUser", (_user, changed) => {
    election.onUsersChanged();
    if ("role" in changed) void thisTab.takeOverIfNeeded();
  });
  onChange((change) => {
    if ("plan" in change) thisTab.onPlanChanged();
    if (!("outbox" in change)) outbox.onDocumentsChanged();
  });
  resendAfterReload();
}

/** Whether a plan has writes that are still to come. */
export function isHalfWritten(): boolean {
  const plan = unfinishedPlan();
  return plan !== null && stillToMake(PORTS.store, writesOf(plan)).length > 0;
}
