// A link names an actor or a threat as it was called when the link was written, so a renamed one keeps its old names.
import { SYSTEM } from "../foundry/system.ts";

/** `id` tells the document's own record from one that a Duplicate has copied. */
export interface FormerNames {
  id: string;
  names: string[];
}

const MOST_KEPT = 10;

type Renamed = Actor.Implementation | Item.Implementation;

function recorded(document: Renamed): string[] {
  const stored = foundry.utils.getProperty(document, `flags.${SYSTEM}.formerNames`) as
    FormerNames | undefined;
  return stored?.id === document.id ? stored.names : [];
}

/** An actor that came from one of the system's compendia also answers to its name there. */
export function formerNamesOf(document: Renamed): string[] {
  const shipped = ["cast", "actors"].flatMap(
    (pack) => game.packs.get(`${SYSTEM}.${pack}`)?.index.get(document.id ?? "")?.name ?? [],
  );
  return [...recorded(document), ...shipped];
}

/** Handles the `preUpdateActor` and `preUpdateItem` hooks. */
export function keepFormerName(document: Renamed, changed: { name?: unknown }): void {
  const isLinkable = ["npc", "situation", "threat", "save"].includes(document.type);
  if (!isLinkable || typeof changed.name !== "string" || changed.name === document.name) return;
  const names = [...new Set([...recorded(document), document.name])];
  // The first name is the likeliest to be in a link, and is never the one that is dropped.
  const kept = names.length > MOST_KEPT ? names.toSpliced(1, 1) : names;
  foundry.utils.setProperty(changed, `flags.${SYSTEM}.formerNames`, { id: document.id, names: kept });
}
