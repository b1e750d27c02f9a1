import "../styles/facts-and-grit.css";
import type { FactsAndGritApi } from "../types/api.d.ts";
import { watchForEvents } from "./api/hooks.ts";
import { api } from "./api/system-api.ts";
import { FactsAndGritActorSheet } from "./apps/actor/sheet.ts";
import { ChroniclePageSheet, adjustJournals } from "./apps/chronicle/page-sheet.ts";
import { extendDirectories } from "./apps/directory/entries.ts";
import { attachEmbed, renderEmbed } from "./apps/embed/block.ts";
import { onHotbarDrop } from "./apps/item/hotbar.ts";
import { FactsAndGritItemSheet } from "./apps/item/sheet.ts";
import { extendMap } from "./apps/map/controls.ts";
import { OutboxWindow } from "./apps/outbox/window.ts";
import { reloadWhenSafe } from "./apps/reload/window.ts";
import { useItem } from "./apps/save/starting.ts";
import { noteArrival } from "./apps/table/last-time.ts";
import { TableWindow } from "./apps/table/window.ts";
import { onChatMessage } from "./chat/input/lines.ts";
import { linkEnricher } from "./chat/input/links.ts";
import { acceptTables, placePanel } from "./chat/input/panel.ts";
import { tellOfDeletedConsequences } from "./chat/log/deletions.ts";
import { foldEarlierCards } from "./chat/log/folding.ts";
import { keepCardsCurrent } from "./chat/log/refreshing.ts";
import { renderCard } from "./chat/log/rendering.ts";
import { watchScenes } from "./commands/ending.ts";
import { send } from "./commands/sending.ts";
import { sendUnsent } from "./commands/throwing.ts";
import { embedding } from "./data/actor/models.ts";
import { completeHiding, hideWithActor } from "./data/actor/paired-fields.ts";
import { completeEdit } from "./data/item/paired-fields.ts";
import { ACTOR_MODELS, ITEM_MODELS, MESSAGE_MODELS, PAGE_MODELS } from "./data/models.ts";
import { SaveRoll } from "./dice/save-roll.ts";
import { FactsAndGritActor } from "./documents/actor.ts";
import { FactsAndGritItem } from "./documents/item.ts";
import { FactsAndGritJournal } from "./documents/journal.ts";
import { FactsAndGritMessage } from "./documents/message.ts";
import { watchConnection } from "./foundry/connection.ts";
import { logging, reporting } from "./foundry/notices.ts";
import { listSkillLists, registerSettings } from "./foundry/settings.ts";
import { SYSTEM } from "./foundry/system.ts";
import { loadTemplates } from "./foundry/templates.ts";
import { t } from "./foundry/words.ts";
import { followMainWindow } from "./foundry/workspace.ts";
import { showTableAtFirstScene } from "./lifecycle/first-scene.ts";
import { followKeptAnswers } from "./lifecycle/kept-answers.ts";
import { followLastTokens } from "./lifecycle/last-tokens.ts";
import { followOwnCharacters } from "./lifecycle/own-characters.ts";
import { followTokens } from "./lifecycle/remembering.ts";
import { Reminders, showWelcome } from "./lifecycle/reminders.ts";
import { resumeAfterReload } from "./lifecycle/resuming.ts";
import { startKeeper } from "./lifecycle/startup.ts";
import { keepStatuses, registerStatuses } from "./lifecycle/statuses.ts";
import { greetNewPlayer } from "./lifecycle/welcome.ts";
import { learnWords } from "./text/vocabulary.ts";
import { registerPictureHelper } from "./views/pictures.ts";
import { noteDemotion } from "./world/authors.ts";
import { announce, watchDocuments } from "./world/changes.ts";
import { keepItemIndex } from "./world/item-index.ts";
import { followRenaming } from "./world/renaming.ts";
import { watchRollingDice } from "./world/rolling.ts";
import { watchTokens } from "./world/tokens.ts";

Hooks.once("init", () => {
  FactsAndGritActor.changeGrit = (actor, change) =>
    reporting(() => send({ action: "changeGrit", actor, ...change }));
  FactsAndGritMessage.renderCard = renderCard;
  Object.assign(embedding, { render: renderEmbed, attach: attachEmbed });
  CONFIG.Actor.documentClass = FactsAndGritActor;
  CONFIG.Item.documentClass = FactsAndGritItem;
  CONFIG.JournalEntry.documentClass = FactsAndGritJournal;
  CONFIG.ChatMessage.documentClass = FactsAndGritMessage;
  Object.assign(CONFIG.Actor.dataModels, ACTOR_MODELS);
  Object.assign(CONFIG.Item.dataModels, ITEM_MODELS);
  Object.assign(CONFIG.ChatMessage.dataModels, MESSAGE_MODELS);
  Object.assign(CONFIG.JournalEntryPage.dataModels, PAGE_MODELS);
  CONFIG.Actor.trackableAttributes = {
    character: { bar: [], value: ["grit"] },
    npc: { bar: [], value: ["modifier"] },
    situation: { bar: [], value: [] },
  };
  // SaveRoll goes last, because Foundry uses the first class in this list for every /roll.
  CONFIG.Dice.rolls.push(SaveRoll);
  CONFIG.TextEditor.enrichers.push(linkEnricher);

  const { DocumentSheetConfig } = foundry.applications.apps;
  const sheet = { makeDefault: true, label: "FG.Sheet.Label" };
  DocumentSheetConfig.registerSheet(Actor, SYSTEM, FactsAndGritActorSheet, {
    ...sheet,
    types: Object.keys(ACTOR_MODELS),
  });
  DocumentSheetConfig.registerSheet(Item, SYSTEM, FactsAndGritItemSheet, {
    ...sheet,
    types: Object.keys(ITEM_MODELS),
  });

  DocumentSheetConfig.registerSheet(JournalEntryPage, SYSTEM, ChroniclePageSheet, {
    ...sheet,
    types: Object.keys(PAGE_MODELS),
  });

  const offered: FactsAndGritApi = {
    ...api,
    openTable: async () => void (await TableWindow.show()),
    useItem: async (item) => void (await reporting(() => useItem(item))),
  };
  Object.assign(game.system, { api: offered });

  keepItemIndex();
  registerPictureHelper();
  registerSettings(() => announce({ all: true }));
  watchConnection(reloadWhenSafe);
  followMainWindow();
  watchRollingDice();
  watchTokens();
  watchDocuments();
  followTokens();
  followRenaming();
  watchForEvents();
  extendDirectories();
  extendMap();
  registerStatuses();
  adjustJournals();
  loadTemplates().catch(logging("The templates could not be fetched ahead."));
});

Hooks.once("i18nInit", () => learnWords((meaning) => t(`FG.Typed.${meaning}`)));
Hooks.once("ready", listSkillLists);
Hooks.once("ready", () => {
  keepCardsCurrent();
  tellOfDeletedConsequences();
  watchScenes();
  followLastTokens();
  keepStatuses();
  noteArrival();
  showTableAtFirstScene();
  OutboxWindow.watch();
  Reminders.watch();
  void startKeeper();
  followKeptAnswers();
  followOwnCharacters();
  void reporting(sendUnsent);
  void resumeAfterReload();
  void reporting(greetNewPlayer);
});
Hooks.on("createChatMessage", showWelcome);
Hooks.on("createChatMessage", foldEarlierCards);
for (const hook of ["createFolder", "updateFolder", "deleteFolder"] as const) Hooks.on(hook, listSkillLists);
Hooks.on("preCreateToken", hideWithActor);
Hooks.on("preUpdateActor", completeHiding);
Hooks.on("preUpdateItem", completeEdit);
Hooks.on("updateUser", noteDemotion);
Hooks.on("chatMessage", onChatMessage);
Hooks.on("renderChatInput", placePanel);
Hooks.on("renderChatLog", (_log, element) => acceptTables(element));
Hooks.on("hotbarDrop", onHotbarDrop);
