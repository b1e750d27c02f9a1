// Restores the user's windows and drafts after a reload, whether this system or Foundry asked for the reload.
import { type Call, CallWindow } from "../apps/call/window.ts";
import { LinesWindow } from "../apps/chronicle/lines-window.ts";
import { DeclareWindow, type Declaring } from "../apps/declare/window.ts";
import { MakerWindow } from "../apps/maker/window.ts";
import { type NotesState, NotesWindow } from "../apps/notes/window.ts";
import { RestWindow } from "../apps/rest/window.ts";
import { SaveWindow } from "../apps/save/window.ts";
import { ScreenWindow } from "../apps/screen/window.ts";
import { SkillsWindow } from "../apps/skills/window.ts";
import { TableWindow } from "../apps/table/window.ts";
import { cardElementsOf, isPoppedOut, renderedIds } from "../chat/log/elements.ts";
import { focusChat, isTypingInChat, typedInChat, typeInChat } from "../foundry/chat-input.ts";
import { bodyOf } from "../foundry/dom.ts";
import { reporting } from "../foundry/notices.ts";
import { carryAcrossReloads } from "../foundry/reloads.ts";
import { openSheet, SYSTEM } from "../foundry/system.ts";
import { unlessRefused } from "../rules/basics/refusal.ts";
import { popOutCard } from "../ui/actions.ts";
import { deleteDrafts, draftsToCarry, forgetDraftOwner, restoreDrafts, sweepDrafts } from "../ui/drafts.ts";
import { holdsText } from "../ui/fields.ts";
import { madeFocusable } from "../ui/focus.ts";
import { storeUnsavedText } from "../ui/rich-text.ts";
import { type Carried, keptWindows, type LiveWindow } from "../ui/window.ts";
import { onChange } from "../world/changes.ts";

type App = foundry.applications.api.ApplicationV2;

/** Rebuilds each kind of window from its `memento`, by the name of its class. */
const REMAKE: Record<string, (memento: never) => LiveWindow | undefined> = {
  CallWindow: (call: Call) => new CallWindow(call),
  DeclareWindow: (declaring: Declaring) => new DeclareWindow(declaring),
  SaveWindow: SaveWindow.fromMemento,
  RestWindow: (rest: { follows: string }) => new RestWindow(rest),
  NotesWindow: (state: NotesState) => new NotesWindow(state),
  ScreenWindow: () => new ScreenWindow(),
  SkillsWindow: () => new SkillsWindow(),
  MakerWindow: () => new MakerWindow(),
  LinesWindow: (uuid: string) => new LinesWindow(uuid),
  TableWindow: (writingOn: string[]) => new TableWindow(writingOn),
};

type Place = { top?: number; left?: number; width?: number | "auto" };
type SheetInUse = Place & { uuid: string; editingSkills: boolean };
type WindowInUse = Place & Carried & { name: string; memento: unknown };

const placeOf = ({ position: { top, left, width } }: App): Place => ({ top, left, width });

function describeSheet(app: App): SheetInUse | [] {
  const isOurs = app.rendered && app.element.classList.contains(SYSTEM);
  if (!isOurs || !(app instanceof foundry.applications.api.DocumentSheetV2)) return [];
  return {
    ...placeOf(app),
    uuid: app.document.uuid,
    editingSkills: Reflect.get(app, "editingSkills") === true,
  };
}

function describeWindow(app: LiveWindow): WindowInUse | [] {
  const { name } = app.constructor;
  return name in REMAKE ? { ...placeOf(app), ...app.carried(), name, memento: app.memento?.() } : [];
}

function putBack(app: App | undefined, { top, left, width }: Place): void {
  const body = app && bodyOf(app);
  if (!body) return;
  app.setPosition({ top, left, width });
  // The user may still be typing, and a space must not press the button that a new window starts on.
  madeFocusable(body).focus({ preventScroll: true });
}

async function restoreSheet(was: SheetInUse): Promise<void> {
  const shown = (await foundry.utils.fromUuid(was.uuid)) as { sheet: object } | null;
  if (shown && was.editingSkills) Object.assign(shown.sheet, { editingSkills: true });
  putBack((await openSheet(shown)) as App | undefined, was);
}

async function restoreWindow(was: WindowInUse): Promise<LiveWindow | undefined> {
  const app = await unlessRefused(() => REMAKE[was.name]?.(was.memento as never))?.resume(was);
  putBack(app, was);
  return app;
}

export async function resumeAfterReload(): Promise<void> {
  void storeUnsavedText();
  onChange(() => sweepDrafts());
  for (const hook of ["deleteItem", "closeChatPopout"]) Hooks.on(hook as "deleteItem", () => sweepDrafts());
  const before = carryAcrossReloads("screen", () => ({
    sidebar: ui.sidebar?.expanded,
    chat: typedInChat(),
    inChat: isTypingInChat(),
    sheets: [...foundry.applications.instances.values()].flatMap((app) => describeSheet(app as App)),
    windows: keptWindows().flatMap(describeWindow),
    poppedOut: renderedIds().filter((id) =>
      cardElementsOf(id).some((card) => isPoppedOut(card) && holdsText(card)),
    ),
    drafts: draftsToCarry(),
  }));
  if (!before) return;
  if (before.sidebar) ui.sidebar?.expand();
  if (before.chat) typeInChat(before.chat);
  for (const id of before.poppedOut) if (game.messages.has(id)) await reporting(() => popOutCard(id));
  for (const sheet of before.sheets) await reporting(() => restoreSheet(sheet));
  const done = before.windows.filter(({ cardId }) => game.messages.has(cardId));
  const over: WindowInUse[] = [];
  for (const was of before.windows.filter((it) => !done.includes(it)))
    await reporting(async () => (await restoreWindow(was)) ?? over.push(was));
  restoreDrafts(before.drafts);
  for (const { purpose } of done) deleteDrafts(purpose);
  for (const { purpose, written } of over) forgetDraftOwner({ key: purpose }, written);
  if (before.inChat) focusChat();
}
