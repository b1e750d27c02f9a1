// After a reload, whether this system or Foundry asked for it, the user finds their windows and their typing again.
import { type Call, CallWindow } from "../apps/call-window.ts";
import { allSent, followSent, guardAgain, sentFrom, unsentWithin } from "../apps/card-text.ts";
import { DeclareWindow, type Declaring } from "../apps/declare/window.ts";
import { tellOfFieldless, tellOfUnsent } from "../apps/quoting.ts";
import { RestWindow } from "../apps/rest-window.ts";
import { SaveWindow } from "../apps/save/window.ts";
import { TableWindow } from "../apps/scene/table-window.ts";
import { keepClosedSheetsText } from "../apps/sheets/lifetime.ts";
import { storeUnsavedText } from "../apps/sheets/unsaved-text.ts";
import { retype, retypeWindow, type Typed, typedIn, unsentIn } from "../apps/typing.ts";
import { popOutCard } from "../apps/waiting.ts";
import { type Carried, keptWindows, type LiveWindow } from "../apps/window.ts";
import { focusChat, isTypingInChat, typedInChat, typeInChat } from "../foundry/chat-input.ts";
import { bodyOf } from "../foundry/dom.ts";
import { reporting } from "../foundry/notices.ts";
import { carryAcrossReloads } from "../foundry/reloads.ts";
import { openSheet, SYSTEM } from "../foundry/system.ts";
import { unlessRefused } from "../rules/refusal.ts";
import { cardRootId, drawingsOf, drawnIds, whenDrawn } from "./drawn.ts";
import { unfold } from "./folding.ts";

type App = foundry.applications.api.ApplicationV2;

/** How each window with a `memento` is made again, by the name of its class. */
const REMAKE: Record<string, (memento: never) => LiveWindow | undefined> = {
  CallWindow: (call: Call) => new CallWindow(call),
  DeclareWindow: (declaring: Declaring) => new DeclareWindow(declaring),
  SaveWindow: SaveWindow.fromMemento,
  RestWindow: (rest: { follows: string }) => new RestWindow(rest),
  TableWindow: (writingOn: string[]) => new TableWindow(writingOn),
};

type InUse = { title: string; top?: number; left?: number };
type SheetInUse = InUse & { uuid: string; editingSkills: boolean; typed: Typed[] };
type WindowInUse = InUse & Carried & { name: string; memento: unknown };

const placeOf = ({ title, position: { top, left } }: App): InUse => ({ title, top, left });

function describeSheet(app: App): SheetInUse | [] {
  const body = app.rendered && app.element.classList.contains(SYSTEM) && bodyOf(app);
  if (!body || !(app instanceof foundry.applications.api.DocumentSheetV2)) return [];
  const editingSkills = Reflect.get(app, "editingSkills") === true;
  return { ...placeOf(app), uuid: app.document.uuid, editingSkills, typed: typedIn(body, app.id) };
}

function describeWindow(app: LiveWindow): WindowInUse | [] {
  const { name } = app.constructor;
  return name in REMAKE ? { ...placeOf(app), ...app.carried(), name, memento: app.memento?.() } : [];
}

function refill(app: App, { top, left, typed }: InUse & { typed: Typed[] }): void {
  const body = bodyOf(app);
  if (!body) return;
  app.setPosition({ top, left });
  // The user may still be typing, and a space must not press the button that a new window starts on.
  Object.assign(body, { tabIndex: -1 }).focus({ preventScroll: true });
  retypeWindow(body, app.id, typed);
}

async function restoreSheet(was: SheetInUse): Promise<void> {
  const shown = (await foundry.utils.fromUuid(was.uuid)) as { sheet: object } | null;
  if (shown && was.editingSkills) Object.assign(shown.sheet, { editingSkills: true });
  const app = (await openSheet(shown)) as App | undefined;
  if (app && bodyOf(app)) refill(app, was);
  else tellOfUnsent(unsentIn(was.typed), was.title);
}

async function restoreWindow(was: WindowInUse): Promise<void> {
  // A window that has posted its card has lost nothing.
  if (game.messages.has(was.cardId)) return;
  const app = await unlessRefused(() => REMAKE[was.name]?.(was.memento as never))?.resume(was);
  if (!app) tellOfUnsent(was.unsent, was.title);
  else if (was.isOpen) refill(app, was);
}

const isPoppedOut = (card: HTMLElement) => card.closest(".chat-popout") !== null;

interface CardInUse {
  id: string;
  typed: Typed[];
  unsent: string[];
  poppedOut: boolean;
}

function describeCard(id: string, card: HTMLElement): CardInUse | [] {
  const sent = sentFrom(card);
  const typed = typedIn(card, cardRootId(card)).filter((it) => !sent.some(({ value }) => value === it.value));
  const unsent = unsentWithin(card).map(({ value }) => value);
  return typed.length ? { id, typed, unsent, poppedOut: isPoppedOut(card) } : [];
}

async function restoreCard({ id, typed, unsent, poppedOut }: CardInUse): Promise<void> {
  function fill(card: HTMLElement): void {
    if (unsent.length) unfold(card);
    retype(card, cardRootId(card), typed);
    guardAgain(card, unsent);
  }
  if (!game.messages.get(id)?.visible) return tellOfFieldless(unsent);
  if (!poppedOut) return whenDrawn(id, fill);
  await popOutCard(id);
  drawingsOf(id).filter(isPoppedOut).forEach(fill);
}

export async function resumeAfterReload(): Promise<void> {
  void storeUnsavedText();
  keepClosedSheetsText();
  const before = carryAcrossReloads("work", () => ({
    sidebar: ui.sidebar?.expanded,
    chat: typedInChat(),
    inChat: isTypingInChat(),
    sheets: [...foundry.applications.instances.values()].flatMap((app) => describeSheet(app as App)),
    windows: keptWindows().flatMap(describeWindow),
    cards: drawnIds().flatMap((id) => drawingsOf(id).flatMap((card) => describeCard(id, card))),
    sent: allSent(),
  }));
  if (!before) return;
  for (const sent of before.sent) void followSent(sent);
  if (before.sidebar) ui.sidebar?.expand();
  if (before.chat) typeInChat(before.chat);
  // Whatever had the focus comes back last, and so keeps it.
  const hadFocus = ({ typed }: { typed: Typed[] }) => Number(typed.some(({ focused }) => focused));
  const all = [...before.cards, ...before.sheets, ...before.windows];
  for (const was of all.sort((a, b) => hadFocus(a) - hadFocus(b)))
    await reporting(() =>
      "poppedOut" in was ? restoreCard(was) : "uuid" in was ? restoreSheet(was) : restoreWindow(was),
    );
  if (before.inChat) focusChat();
}
