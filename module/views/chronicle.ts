// The chronicle on the Table and on sheets.
import { dateOf } from "../foundry/words.ts";
import { whereUserIs } from "../foundry/workspace.ts";
import { baseOf } from "../rules/actors.ts";
import { actorsNamedIn, scenesIn } from "../rules/chronicle/reading.ts";
import type { Snapshot } from "../rules/snapshot.ts";
import { escaped } from "../text/markdown.ts";
import { AS_HTML, headingOf, scenesAsRead } from "../world/chronicle-text.ts";
import { chronicle, contentOf, latestPage, readablePages } from "../world/chronicle.ts";

/** What an npc's or a situation's sheet shows of its past: its scenes, each with the lines that name it. */
export function appearancesOf(actor: Actor.Implementation, isUnfolded: boolean, snapshot: Snapshot) {
  const uuid = baseOf(actor.uuid);
  const pages =
    actor.isOwner && actor.type !== "character"
      ? readablePages().filter((it) => contentOf(it).actors.has(uuid))
      : [];
  if (!pages.length || !isUnfolded) return pages.length > 0 && { scenes: [] };
  const isNamed = (it: Parameters<typeof actorsNamedIn>[0]) => actorsNamedIn(it).includes(uuid);
  const scenes = pages.flatMap((page) =>
    scenesIn(contentOf(page).entries, snapshot).flatMap((scene) => {
      const wasThere = !scene.isRest && isNamed({ tells: [], ends: scene.ends });
      const lines = wasThere && actor.type === "situation" ? scene.lines : scene.lines.filter(isNamed);
      const [read] = scenesAsRead([{ ...scene, lines }], { ...page, added: {} }, AS_HTML, snapshot);
      const date = Number.isFinite(scene.time) && dateOf(scene.time);
      return wasThere || lines.length ? { heading: escaped(headingOf(scene, snapshot)), ...read, date } : [];
    }),
  );
  return { scenes: scenes.reverse() };
}

/** Opens the chronicle at its latest page. */
export function openChronicle(): unknown {
  const sheet = chronicle()?.sheet as foundry.applications.api.ApplicationV2 | undefined;
  return sheet?.render({ ...whereUserIs(sheet), pageId: latestPage()?.id } as object);
}
