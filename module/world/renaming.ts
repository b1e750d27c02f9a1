// When an actor or a clock is renamed, the same user updates the tokens and threats that refer to it by name.
import { stageOf } from "../data/actor/models.ts";
import { ThreatData } from "../data/item/models.ts";
import { tokenAt } from "../foundry/system.ts";
import { isSameName } from "../rules/basics/names.ts";
import { ensure } from "../rules/basics/refusal.ts";
import { actorOf } from "../rules/model/actors.ts";
import { keepFormerName } from "./former-names.ts";
import { snapshotFor } from "./snapshot.ts";
import { tokensOf } from "./tokens.ts";

const { getProperty, setProperty } = foundry.utils;

/** Each part of a face, with the field of the prototype token that holds it. */
const PARTS = [
  ["name", "prototypeToken.name"],
  ["img", "prototypeToken.texture.src"],
] as const;

/**
 * Carries a change of an actor's name or picture over to a prototype token that matched it, and from there to a stored
 * face that matched the prototype. Otherwise the old name or picture would count as a disguise.
 */
function withFaceChanged(actor: Actor.Implementation, changed: object, options: object): void {
  if (actor.token || getProperty(options, "recursive") === false) return;
  const face = stageOf(actor)?.face;
  for (const [part, path] of PARTS) {
    const before = getProperty(actor, path);
    const isLeft = (getProperty(changed, path) ?? before) === before;
    if (part in changed && isLeft && before === actor[part])
      setProperty(changed, path, getProperty(changed, part));
    const after = getProperty(changed, path);
    if (face && face[part] === before && after && after !== before)
      setProperty(changed, "system.face", {
        ...face,
        ...Object(getProperty(changed, "system.face")),
        [part]: after,
      });
  }
}

function renameTokens(tokens: readonly TokenDocument.Implementation[], name: string): Promise<unknown> {
  const scenes = [...new Set(tokens.map(({ parent }) => parent))];
  const updatesOn = (scene: unknown) =>
    tokens.filter(({ parent }) => parent === scene).map(({ id }) => ({ _id: id, name }));
  return Promise.all(scenes.map(async (scene) => scene?.updateEmbeddedDocuments("Token", updatesOn(scene))));
}

function renameLinkedTokens(actor: Actor.Implementation, before: string): void {
  const tokens = actor.token ? [] : tokensOf(actor);
  void renameTokens(
    tokens.filter(({ actorLink, name }) => actorLink && name === before),
    actor.name,
  );
}

/** X1: gives an npc or a situation the name that the players are to know it by, on its tokens too. */
export async function setKnownName(actor: Actor.Implementation, name: string): Promise<void> {
  const { tokens } = actorOf(actor.uuid, snapshotFor(game.user, "", actor));
  const before =
    tokenAt(tokens[0]?.uuid ?? "")?.name ??
    stageOf(actor)?.face?.name ??
    (actor.prototypeToken.name || actor.name);
  const stored = stageOf(actor)?.face;
  const system = stored ? { face: { ...stored, name } } : {};
  const [written] = await Promise.all([
    actor.update({ prototypeToken: { name }, system }, { diff: false }),
    renameTokens(
      tokensOf(actor).filter((token) => token.name === before),
      name,
    ),
  ]);
  ensure(written, "writeFailed");
}

/** Renames a clock in the threats that tick it. Only the threats of the clock's own actor are changed. */
function renameClock({ type, name, parent }: Item.Implementation, before: string): void {
  if (type !== "clock" || !parent) return;
  const namesIt = ({ system }: { system: unknown }) =>
    system instanceof ThreatData && isSameName(system.threat.tick.clock, before);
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
  Hooks.on("preUpdateActor", withFaceChanged);
  Hooks.on("preUpdateItem", note);
  Hooks.on("preUpdateActor", keepFormerName);
  Hooks.on("preUpdateItem", keepFormerName);
  Hooks.on("updateActor", then(renameLinkedTokens));
  Hooks.on("updateItem", then(renameClock));
}
