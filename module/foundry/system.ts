import { inUsersWindow } from "./workspace.ts";

export const SYSTEM = "facts-and-grit";

export const templatePath = (name: string) => `systems/${SYSTEM}/templates/${name}.hbs`;
export const iconPath = (name: string) => `systems/${SYSTEM}/assets/icons/${name}.svg`;

/** Whether a document subtype is this system's. A subtype that a module adds has a dot in its name. */
export const isSystemType = (type: string | undefined): type is string =>
  Boolean(type) && type !== "base" && !type?.includes(".");

export const newId = () => foundry.utils.randomID();

/** Finds world actors and the actors of unlinked tokens. One in a compendium cannot be played. */
export function actorAt(uuid: string): Actor.Implementation | undefined {
  if (!/^(Actor|Scene)\./.test(uuid)) return undefined;
  try {
    const found = foundry.utils.fromUuidSync(uuid, { strict: false });
    return found instanceof Actor ? found : undefined;
  } catch {
    // Foundry throws for a path that names no embedded collection.
    return undefined;
  }
}

export function tokenAt(uuid: string): TokenDocument.Implementation | undefined {
  const [, scene = "", , token = ""] = uuid.split(".");
  return game.scenes.get(scene)?.tokens.get(token);
}

export const itemsInOrder = (actor: Actor.Implementation) =>
  actor.items.contents.sort((a, b) => a.sort - b.sort);

/** The sort value that puts a new Item after all of an actor's others. */
export const nextSort = (actor: Actor.Implementation) =>
  actor.items.contents.reduce((last, item) => Math.max(last, item.sort), 0) + CONST.SORT_INTEGER_DENSITY;

/** Opens a document's sheet. The cast is needed because the types for 13 also allow an ApplicationV1 sheet. */
export function openSheet(shown: { sheet: unknown } | null | undefined): Promise<unknown> | undefined {
  const sheet = shown?.sheet as foundry.applications.api.ApplicationV2 | null | undefined;
  return sheet?.render(inUsersWindow(sheet));
}

export const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));
