// Stores what the players have been shown, so that it outlasts the tokens: each npc's face (name and picture) on the
// actor, and the tokens' numbers on their scene. The GM who changes a token writes these straight afterwards.
import { isReadOnly } from "../data/format.ts";
import { isInSync } from "../foundry/connection.ts";
import { logging } from "../foundry/notices.ts";
import { SYSTEM } from "../foundry/system.ts";
import { numbersToKeep, toRemember } from "../rules/scene/faces.ts";
import { onChange } from "./changes.ts";
import { actorWithTokens, stageOf } from "./faces.ts";
import { unfinishedPlan } from "./plans.ts";
import { storedNumbers, tokensOf, tokensToNumber } from "./tokens.ts";

type Shown = Actor.Implementation | Scene.Implementation;

function updateFor(shown: Shown): object | [] {
  if (shown instanceof Actor) {
    const system = game.actors.has(shown.id ?? "") && stageOf(shown) && toRemember(actorWithTokens(shown));
    return system ? { _id: shown.id, system } : [];
  }
  const stored = storedNumbers(shown);
  const numbers = numbersToKeep(tokensToNumber(shown), stored, shown.active);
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

const isOwnChange = (userId: string) => userId === game.user.id && game.user.isGM;

/** Batches the changes in a microtask, since one write may change many tokens. */
function noteChange(userId: string, changed: readonly (Shown | null)[]): void {
  if (!isOwnChange(userId)) return;
  if (!due.size) queueMicrotask(rememberSoon);
  for (const shown of changed) if (shown) due.add(shown);
}

const withActors = (scene: Scene.Implementation) => [
  scene,
  ...scene.tokens.map(({ baseActor }) => baseActor),
];

/** X1: a copy that is deleted takes its tokens with it. */
function deleteTokensOf(actor: Actor.Implementation, _options: unknown, userId: string): void {
  const tokens = isOwnChange(userId) && stageOf(actor)?.copyOf ? tokensOf(actor) : [];
  for (const scene of new Set(tokens.map(({ parent }) => parent))) {
    const ids = tokens.filter(({ parent }) => parent === scene).map(({ id }) => id ?? "");
    scene?.deleteEmbeddedDocuments("Token", ids).catch(logging("A copy's tokens could not be deleted."));
  }
}

export function followTokens(): void {
  for (const hook of ["createToken", "deleteToken"] as const)
    Hooks.on(hook, (token: TokenDocument.Implementation, _options: unknown, userId: string) =>
      noteChange(userId, [token.parent, token.baseActor]),
    );
  Hooks.on("updateToken", (token, changed, _options, userId) => {
    if (["hidden", "name", "texture", "actorLink", "actorId"].some((key) => key in changed))
      noteChange(userId, [token.parent, token.baseActor]);
  });
  Hooks.on("createScene", (scene, _options, userId) => noteChange(userId, withActors(scene)));
  Hooks.on("updateScene", (scene, { active }, _options, userId) => {
    if (active) noteChange(userId, withActors(scene));
  });
  Hooks.on("updateActor", (actor, changed, _options, userId) => {
    if (!actor.token && foundry.utils.getProperty(changed, "system.inPlay")) noteChange(userId, [actor]);
  });
  Hooks.on("deleteActor", deleteTokensOf);
  onChange((change) => "plan" in change && due.size > 0 && rememberSoon());
}
