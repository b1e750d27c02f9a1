// What refers to a document by its name is renamed with it, by the user who renamed that.
import { ThreatData } from "../data/item/models.ts";
import { normalise } from "../rules/text/names.ts";
import { linkedTokens } from "./faces.ts";

/** Otherwise the old name would count as a disguise. */
function renameTokens(actor: Actor.Implementation, before: string): void {
  if (actor.token) return;
  const { name } = actor;
  if (actor.prototypeToken.name === before) void actor.update({ prototypeToken: { name } });
  for (const scene of game.scenes) {
    const updates = linkedTokens(actor, scene)
      .filter((token) => token.name === before)
      .map(({ id }) => ({ _id: id, name }));
    if (updates.length) void scene.updateEmbeddedDocuments("Token", updates);
  }
}

/** In the threats of the clock's own holder. */
function renameClock({ type, name, parent }: Item.Implementation, before: string): void {
  if (type !== "clock" || !parent) return;
  const namesIt = ({ system }: { system: unknown }) =>
    system instanceof ThreatData && normalise(system.threat.tick.clock) === normalise(before);
  const updates = parent.items.filter(namesIt).map(({ id }) => ({ _id: id, "system.tick.clock": name }));
  if (updates.length) void parent.updateEmbeddedDocuments("Item", updates);
}

export function followRenaming(): void {
  const oldNames = new WeakMap<object, string>();
  const note = (document: { name: string }, changed: object) =>
    void ("name" in changed && oldNames.set(document, document.name));
  const then =
    <D extends object>(rename: (document: D, before: string) => void) =>
    (document: D, changed: object, _options: unknown, userId: string) => {
      const before = oldNames.get(document);
      if (before && "name" in changed && userId === game.user.id) rename(document, before);
    };
  Hooks.on("preUpdateActor", note);
  Hooks.on("preUpdateItem", note);
  Hooks.on("updateActor", then(renameTokens));
  Hooks.on("updateItem", then(renameClock));
}
