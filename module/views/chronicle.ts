// The chronicle on the Table and on sheets.
import { actorsNamedIn } from "../chronicle/reading.ts";
import { dateOf } from "../foundry/words.ts";
import { inUsersWindow } from "../foundry/workspace.ts";
import type { PlainActor } from "../rules/model/actors.ts";
import { baseOf } from "../rules/model/references.ts";
import { escaped } from "../text/markdown.ts";
import { AS_HTML, headingOf, scenesAsRead, scenesOn } from "../world/chronicle-text.ts";
import { chronicle, latestPage, pagesNaming, type StoredPage } from "../world/chronicle.ts";
import type { Seen } from "../world/seen.ts";

/** The scenes on one page that the actor was in, oldest first, each with the lines that name it. */
function scenesWith({ uuid, type }: PlainActor, page: StoredPage, seen: Seen) {
  const isNamed = (it: Parameters<typeof actorsNamedIn>[0]) => actorsNamedIn(it).includes(baseOf(uuid));
  return scenesOn(page, seen).flatMap((scene) => {
    const wasThere = !scene.isRest && isNamed({ tells: [], ends: scene.ends });
    const lines = wasThere && type === "situation" ? scene.lines : scene.lines.filter(isNamed);
    const [read] = scenesAsRead([{ ...scene, lines }], { ...page, added: {} }, AS_HTML, seen);
    const date = Number.isFinite(scene.time) && dateOf(scene.time);
    return wasThere || lines.length ? { heading: escaped(headingOf(scene)), ...read, date } : [];
  });
}

/** What the sheet of an npc or a situation shows of its past: its `latest` scenes, or false if it has had none. */
export function appearancesOf(actor: PlainActor, latest: number, seen: Seen) {
  if (!actor.owned || actor.type === "character") return false;
  const scenes: ReturnType<typeof scenesWith> = [];
  // One more than is shown is read, to tell whether there are earlier ones.
  for (const page of pagesNaming(baseOf(actor.uuid))) {
    if (!latest) return { scenes, hasEarlier: false };
    scenes.push(...scenesWith(actor, page, seen).reverse());
    if (scenes.length > latest) break;
  }
  return scenes.length > 0 && { scenes: scenes.slice(0, latest), hasEarlier: scenes.length > latest };
}

/** Opens the chronicle at its latest page. */
export function openChronicle(): unknown {
  const sheet = chronicle()?.sheet as foundry.applications.api.ApplicationV2 | undefined;
  return sheet?.render({ ...inUsersWindow(sheet), pageId: latestPage()?.id } as object);
}
