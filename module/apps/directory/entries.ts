// What the system adds to Foundry's sidebar directories: a button, and entries in their context menus.
import { stageOf } from "../../data/actor/models.ts";
import { newElement, newIcon } from "../../foundry/dom.ts";
import { menuEntry } from "../../foundry/generation.ts";
import { hooks } from "../../foundry/hooks.ts";
import { reporting } from "../../foundry/notices.ts";
import { t } from "../../foundry/words.ts";
import { mayRead } from "../../world/chronicle.ts";
import type { Exportable } from "../../world/notes/exporting.ts";
import { CopyWindow } from "../copy/window.ts";
import { NotesWindow } from "../notes/window.ts";
import { bringIntoPlay } from "../table/dropping.ts";

const idAt = (row: HTMLElement, key: "entryId" | "folderId") =>
  row.closest<HTMLElement>(key === "entryId" ? "[data-entry-id]" : "[data-folder-id]")?.dataset[key] ?? "";

function copyEntry(find: (row: HTMLElement) => Exportable | undefined): object {
  const mayCopy = (it?: Exportable) =>
    it instanceof Folder
      ? ["Actor", "Item", "JournalEntry"].includes(it.type)
      : it !== undefined && mayRead(it);
  return menuEntry(
    "FG.Copy.Title",
    "file-lines",
    (row) => mayCopy(find(row)),
    (row) => reporting(() => CopyWindow.show(find(row))),
  );
}

function bringEntry(find: (row: HTMLElement) => Actor.Implementation | undefined): object {
  const isOffStage = (actor?: Actor.Implementation) =>
    actor !== undefined && stageOf(actor)?.inPlay === false;
  return menuEntry(
    "FG.Command.bringIn",
    "masks-theater",
    (row) => game.user.isGM && isOffStage(find(row)),
    (row) => reporting(() => bringIntoPlay(find(row)?.uuid ?? "")),
  );
}

function readEntry(find: (row: HTMLElement) => JournalEntry.Implementation | undefined): object {
  return menuEntry(
    "FG.Notes.ReadAs",
    "highlighter",
    (row) => game.user.isGM && find(row) !== undefined,
    (row) => reporting(() => NotesWindow.read(find(row))),
  );
}

function addPasteButton(_directory: unknown, element: HTMLElement): void {
  if (!game.user.isGM || element.querySelector(".fg-paste-notes")) return;
  const button = newElement("button", { type: "button", className: "fg-paste-notes" });
  button.append(newIcon("paste"), t("FG.Notes.Title"));
  button.addEventListener("click", () => void reporting(NotesWindow.show));
  element.querySelector(".directory-footer")?.append(button);
}

export function extendDirectories(): void {
  const onMenu = (documentName: string, entries: () => object[]) =>
    hooks.on(
      `get${documentName}ContextOptions`,
      (_directory: unknown, menu: object[]) => void menu.push(...entries()),
    );
  const actorIn = (row: HTMLElement) => game.actors.get(idAt(row, "entryId"));
  Hooks.on("renderActorDirectory", addPasteButton);
  onMenu("Actor", () => [bringEntry(actorIn), copyEntry(actorIn)]);
  const journalIn = (row: HTMLElement) => game.journal.get(idAt(row, "entryId"));
  onMenu("JournalEntry", () => [readEntry(journalIn), copyEntry(journalIn)]);
  onMenu("Folder", () => [copyEntry((row) => game.folders.get(idAt(row, "folderId")))]);
}
