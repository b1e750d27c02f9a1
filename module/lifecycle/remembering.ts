// Stores what the players have been shown, so that it outlasts the tokens: each npc's face (name and picture) on the
// actor, and the tokens' numbers on the active map. The GM who changes a token writes these straight afterwards.
// The keeper writes them for a player's change, and when it starts.
import { isKeeper } from "../commands/this-tab.ts";
import { stageOf } from "../data/actor/models.ts";
import { isReadOnly } from "../data/format.ts";
import { isInSync } from "../foundry/connection.ts";
import { logging } from "../foundry/notices.ts";
import { SYSTEM } from "../foundry/system.ts";
import { toRemember } from "../rules/stage/faces.ts";
import { numbersToKeep } from "../rules/stage/numbers.ts";
import { stagedOf } from "../rules/stage/plain-actor.ts";
import { recordOf } from "../world/actors.ts";
import { onChange } from "../world/changes.ts";
import { unfinishedPlan } from "../world/plans.ts";
import { storedNumbers, tokensOf, tokensToNumber } from "../world/tokens.ts";

type Shown = Actor.Implementation | Scene.Implementation;

function updateFor(shown: Shown): object | [] {
  if (shown instanceof Actor) {
    const record = game.actors.has(shown.id ?? "") && recordOf(shown, game.user);
    const stage = stageOf(shown);
    const system = record && stage && toRemember(stagedOf(record), stage);
    return system ? { _id: shown.id, system } : [];
  }
  if (!shown.active) return [];
  const stored = storedNumbers(shown);
  const numbers = numbersToKeep(tokensToNumber(shown), stored);
  const isSame = JSON.stringify(numbers) === JSON.stringify(stored);
  return isSame || !game.scenes.has(shown.id ?? "")
    ? []
    : { _id: shown.id, flags: { [SYSTEM]: { numbers } } };
}

/** Stores the faces of these actors and the token numbers of these scenes. Resolves to whether anything was written. */
export async function remember(all: readonly Shown[]): Promise<boolean> {
  const actors = all.filter((it) => it instanceof Actor).flatMap(updateFor);
  const scenes = all.filter((it) => it instanceof Scene).flatMap(updateFor);
  const written = await Promise.all([
    actors.length ? Actor.implementation.updateDocuments(actors as never[]) : [],
    scenes.length ? Scene.implementation.updateDocuments(scenes as never[]) : [],
  ]);
  return written.some((some) => some.length);
}

const due = new Set<Shown>();

/** Writes what is due and then checks once more, since a token may change again while the write is in flight. */
async function rememberDue(again = true): Promise<void> {
  // A half-written command may be about to set the same fields.
  if (unfinishedPlan()) return;
  const all = [...due];
  due.clear();
  if (isReadOnly() || !isInSync() || !(await remember(all)) || !again) return;
  for (const shown of all) due.add(shown);
  await rememberDue(false);
}

const rememberSoon = () => void rememberDue().catch(logging("A face could not be stored."));

/** Whether it falls to this tab to follow up a change by this user. */
export const isThisTabsToFollow = (userId: string) =>
  game.users.get(userId)?.isGM ? userId === game.user.id : isKeeper();

/** Batches the changes in a microtask, since one write may change many tokens. */
function noteChange(userId: string, changed: readonly (Shown | null)[]): void {
  if (!isThisTabsToFollow(userId)) return;
  if (!due.size) queueMicrotask(rememberSoon);
  for (const shown of changed) if (shown) due.add(shown);
}

const withActors = (scene: Scene.Implementation) => [
  scene,
  ...scene.tokens.map(({ baseActor }) => baseActor),
];

/** X1: a copy that is deleted takes its tokens with it. */
function deleteTokensOf(actor: Actor.Implementation, _options: unknown, userId: string): void {
  const tokens = isThisTabsToFollow(userId) && stageOf(actor)?.copyOf ? tokensOf(actor) : [];
  for (const scene of new Set(tokens.map(({ parent }) => parent))) {
    const ids = tokens.filter(({ parent }) => parent === scene).map(({ id }) => id ?? "");
    scene?.deleteEmbeddedDocuments("Token", ids).catch(logging("A copy's tokens could not be deleted."));
  }
}

export function rememberActiveMap(): void {
  if (game.scenes.active) noteChange(game.user.id, withActors(game.scenes.active));
}

export function followTokens(): void {
  function noteToken({ parent, baseActor }: TokenDocument.Implementation, userId: string): void {
    if (parent?.active) noteChange(userId, [parent, baseActor]);
  }
  for (const hook of ["createToken", "deleteToken"] as const)
    Hooks.on(hook, (token: TokenDocument.Implementation, _options: unknown, userId: string) =>
      noteToken(token, userId),
    );
  Hooks.on("updateToken", (token, changed, _options, userId) => {
    if (["hidden", "name", "texture", "actorLink", "actorId"].some((key) => key in changed))
      noteToken(token, userId);
  });
  Hooks.on("createScene", (scene, _options, userId) => {
    if (scene.active) noteChange(userId, withActors(scene));
  });
  Hooks.on("updateScene", (scene, { active }, _options, userId) => {
    if (active) noteChange(userId, withActors(scene));
  });
  Hooks.on("deleteActor", deleteTokensOf);
  onChange((change) => "plan" in change && due.size > 0 && rememberSoon());
}
