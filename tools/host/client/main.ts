/** Starts the game in Foundry's order: init, i18nInit, the documents, setup, the interface, ready. */
import "./styles/host.css";
import { COLLECTIONS, type Snapshot, type Written } from "../common/protocol.ts";
import { exposeApi } from "./api.ts";
import { Collection } from "./core/collection.ts";
import { collections, configOf, game, ui } from "./core/globals.ts";
import { Hooks } from "./core/hooks.ts";
import { Localization, packages } from "./core/localization.ts";
import { session, unknowns } from "./core/session.ts";
import { ClientSettings } from "./core/settings.ts";
import { joinWorld, socket } from "./core/socket.ts";
import { gameTime, setServerTime } from "./core/time.ts";
import { labelFields } from "./data/model.ts";
import { receive } from "./documents/backend.ts";
import { admit, Scenes, Users, WorldCollection, WorldSettings } from "./documents/collections.ts";
import { CompendiumCollection } from "./documents/compendium.ts";
import { preparation, prepareSafely, type Document } from "./documents/document.ts";
import { typesOf } from "./documents/schema.ts";
import { canvas, view } from "./interface/canvas.ts";
import { Notifications } from "./interface/notifications.ts";
import { drawPage } from "./interface/page.ts";
import { markStale } from "./interface/panel.ts";
import { registerCoreSettings } from "./interface/settings.ts";
import { TooltipManager } from "./interface/tooltip.ts";

function noteActivity(userId: string, active: boolean) {
  const user = game.users.get(userId);
  if (!user || user.active === active) return;
  user.active = active;
  markStale(ui.players);
  Hooks.callAll("userConnected", user, active);
}

/** What the server says while the page starts is held back. Answers with the function that lets it through. */
function holdEvents(): () => void {
  let held: (() => unknown)[] | undefined = [];
  const later = (task: () => unknown) => (held ? held.push(task) : task());
  socket.on("written", (written: Written[]) => later(() => written.map(receive)));
  socket.on("userActivity", (userId: string, active: boolean) => later(() => noteActivity(userId, active)));
  return () => {
    const tasks = held ?? [];
    held = undefined;
    for (const task of tasks) task();
  };
}

const OWN_COLLECTIONS: Record<string, (new (name: string) => WorldCollection<Document>) | undefined> = {
  User: Users,
  Scene: Scenes,
  Setting: WorldSettings,
};

function load(documentName: keyof typeof COLLECTIONS, { world }: Snapshot) {
  const collection = new (OWN_COLLECTIONS[documentName] ?? WorldCollection)(documentName);
  collections.set(documentName, collection);
  if (documentName !== "Setting") Object.assign(game, { [COLLECTIONS[documentName]]: collection });
  for (const source of world[COLLECTIONS[documentName]] ?? []) admit(collection, source);
}

function describeGame({ system, modules, world }: Snapshot) {
  Object.assign(game, {
    ready: false,
    view: "game",
    userId: session.userId,
    version: `${session.generation}.0`,
    release: { generation: session.generation },
    world: { id: "practice", title: world.title },
    system,
    modules: new Collection(modules.map((manifest) => [manifest.id, { ...manifest, active: true }])),
    socket,
    time: gameTime,
    i18n: new Localization(),
    settings: new ClientSettings(),
    tooltip: new TooltipManager(),
  });
  Object.defineProperties(game, {
    user: { get: () => game.users?.get(game.userId) ?? null },
    combat: { get: () => game.combats?.find(({ scene }) => !scene || scene === canvas.scene) ?? null },
  });
}

async function start() {
  const release = holdEvents();
  const snapshot = await joinWorld();
  setServerTime(snapshot.serverTime);
  Object.assign(unknowns, snapshot.unknowns);
  exposeApi();
  describeGame(snapshot);
  ui.notifications = new Notifications();
  load("Setting", snapshot);
  registerCoreSettings();

  for (const { manifest, root } of packages()) {
    for (const path of manifest.esmodules ?? [])
      await import(/* @vite-ignore */ new URL(`${root}/${path}`, location.href).href).catch(reportError);
  }
  Hooks.callAll("init");
  await game.i18n.initialize();
  for (const name of ["Actor", "Item", "ChatMessage"]) {
    for (const type of typesOf(name)) configOf(name).typeLabels[type] ??= `TYPES.${name}.${type}`;
    for (const model of Object.values(configOf(name).dataModels))
      if (model) labelFields(model.schema, model.LOCALIZATION_PREFIXES);
  }
  Hooks.callAll("i18nInit");

  game.packs = new Collection(snapshot.packs.map((pack) => [pack.id, new CompendiumCollection(pack)]));
  for (const name of Object.keys(COLLECTIONS) as (keyof typeof COLLECTIONS)[])
    if (name !== "Setting") load(name, snapshot);
  for (const user of game.users) user.active = snapshot.activeUsers.includes(user.id);
  preparation.allowed = true;
  for (const collection of collections.values()) collection.forEach(prepareSafely);
  Hooks.callAll("setup");

  await drawPage();
  // Side by side, each frame is too narrow for Foundry's chat notifications.
  if (window.top !== window) ui.sidebar.expand();
  view(game.scenes.active ?? null);
  release();
  game.ready = true;
  Hooks.callAll("ready");
}

start().catch(reportError);
