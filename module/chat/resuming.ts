// After a reload, whether this system or Foundry asked for it, the user finds their windows and their typing again.
import { type Call, CallWindow } from "../apps/call-window.ts";
import { DeclareWindow, type Declaring } from "../apps/declare/window.ts";
import { RestWindow } from "../apps/rest-window.ts";
import { SaveWindow } from "../apps/save/window.ts";
import { TableWindow } from "../apps/scene/table-window.ts";
import { storeUnsavedText } from "../apps/sheets/unsaved-text.ts";
import { retype, tellOfUnsent, type Typed, typedIn } from "../apps/typing.ts";
import { popOutCard } from "../apps/waiting.ts";
import { LiveWindow } from "../apps/window.ts";
import { snapshotFor } from "../documents/snapshot.ts";
import { focusChat, isTypingInChat, typedInChat, typeInChat } from "../foundry/chat-input.ts";
import { reporting } from "../foundry/notices.ts";
import { carryAcrossReloads } from "../foundry/reloads.ts";
import { openSheet, SYSTEM } from "../foundry/system.ts";
import { hasRestedSince } from "../rules/rest/resting.ts";
import { cardRootId, drawingsOf, drawnIds, whenDrawn } from "./drawn.ts";

type App = foundry.applications.api.ApplicationV2;

/** How each window with a `memento` is opened again, by the name of its class. */
const REOPEN: Record<string, (memento: never) => Promise<LiveWindow | undefined>> = {
  CallWindow: (call: Call) => new CallWindow(call).open(),
  DeclareWindow: (declaring: Declaring) => new DeclareWindow(declaring).open(),
  SaveWindow: SaveWindow.resume,
  RestWindow: async (rest: { follows: string }) =>
    hasRestedSince(rest.follows, snapshotFor()) ? undefined : new RestWindow(rest).open(),
  TableWindow: (writingOn: string[]) => new TableWindow(writingOn).open(),
};

type OpenWindow = { title: string; typed: Typed[]; top?: number; left?: number } & (
  { uuid: string; editingSkills: boolean } | { name: string; memento: unknown; cardId: string }
);

function describe(app: App): OpenWindow | [] {
  if (!app.rendered || !app.element.classList.contains(SYSTEM)) return [];
  const body = app.element.querySelector<HTMLElement>("[data-application-part]");
  const { top, left } = app.position;
  const common = { title: app.title, typed: body ? typedIn(body, app.id) : [], top, left };
  if (app instanceof foundry.applications.api.DocumentSheetV2)
    return { ...common, uuid: app.document.uuid, editingSkills: Reflect.get(app, "editingSkills") === true };
  if (!(app instanceof LiveWindow) || !(app.constructor.name in REOPEN)) return [];
  return { ...common, name: app.constructor.name, memento: app.memento?.(), cardId: app.cardId };
}

async function openAgain(was: OpenWindow): Promise<unknown> {
  if ("uuid" in was) {
    const shown = (await foundry.utils.fromUuid(was.uuid)) as { sheet: object } | null;
    if (shown && was.editingSkills) Object.assign(shown.sheet, { editingSkills: true });
    return openSheet(shown);
  }
  const isDone = () => game.messages.has(was.cardId);
  const app = isDone() ? undefined : await REOPEN[was.name]?.(was.memento as never);
  if (app) app.cardId = was.cardId;
  return isDone() ? void app?.dismiss() : app;
}

async function reopen(was: OpenWindow): Promise<void> {
  const app = (await openAgain(was)) as App | undefined;
  const body = app?.element?.querySelector<HTMLElement>("[data-application-part]");
  if (!app || !body) {
    // A window that has posted its card has lost nothing.
    if ("uuid" in was || !game.messages.has(was.cardId)) tellOfUnsent(was.typed, was.title);
    return;
  }
  app.setPosition({ top: was.top, left: was.left });
  // The user may still be typing, and a space must not press the button that a new window starts on.
  Object.assign(body, { tabIndex: -1 }).focus({ preventScroll: true });
  retype(body, app.id, was.typed);
}

const isPoppedOut = (card: HTMLElement) => card.closest(".chat-popout") !== null;

interface CardInUse {
  id: string;
  typed: Typed[];
  poppedOut: boolean;
}

function describeCard(id: string, card: HTMLElement): CardInUse | [] {
  const typed = typedIn(card, cardRootId(card));
  return typed.length ? { id, typed, poppedOut: isPoppedOut(card) } : [];
}

async function restoreCard({ id, typed, poppedOut }: CardInUse): Promise<void> {
  const fill = (card: HTMLElement) => retype(card, cardRootId(card), typed);
  if (!poppedOut) return whenDrawn(id, fill);
  await popOutCard(id);
  drawingsOf(id).filter(isPoppedOut).forEach(fill);
}

export async function resumeAfterReload(): Promise<void> {
  void storeUnsavedText();
  const before = carryAcrossReloads("work", () => ({
    sidebar: ui.sidebar?.expanded,
    chat: typedInChat(),
    inChat: isTypingInChat(),
    windows: [...foundry.applications.instances.values()].flatMap((app) => describe(app as App)),
    cards: drawnIds().flatMap((id) => drawingsOf(id).flatMap((card) => describeCard(id, card))),
  }));
  if (!before) return;
  if (before.sidebar) ui.sidebar?.expand();
  if (before.chat) typeInChat(before.chat);
  // Whatever had the focus comes back last, and so keeps it.
  const hadFocus = ({ typed }: { typed: Typed[] }) => Number(typed.some(({ focused }) => focused));
  for (const was of [...before.cards, ...before.windows].sort((a, b) => hadFocus(a) - hadFocus(b)))
    await reporting(() => ("poppedOut" in was ? restoreCard(was) : reopen(was)));
  if (before.inChat) focusChat();
}
