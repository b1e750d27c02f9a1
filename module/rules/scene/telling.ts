// The cards that show the players a scene's start, a secret that is revealed and a thread that is settled.
import { derivedId } from "../basics/derived-id.ts";
import type { Named, PlainActor } from "../model/actors.ts";
import type { Audience } from "../model/audience.ts";
import type { Card } from "../model/cards.ts";
import type { News, Tiding } from "../model/news.ts";
import type { Snapshot } from "../model/snapshot.ts";
import { type Step, update } from "../model/steps.ts";

/** Tidings of one kind share a card while it is the last in the log, and no older than this. */
const TOGETHER = { milliseconds: 60_000, tidings: 20 };

function sharedCard(status: News["status"], snapshot: Snapshot) {
  const [last] = snapshot.latest(1);
  if (last?.type !== "news" || last.state.status !== status || snapshot.sight(last.id) !== "public")
    return undefined;
  const isRecent = Math.abs(snapshot.now - snapshot.timeOf(last.id)) < TOGETHER.milliseconds;
  return isRecent && last.state.tidings.length < TOGETHER.tidings ? last : undefined;
}

/** The step that tells of one thing. With an `audience`, it has a private card of its own. */
export function telling(
  status: News["status"],
  tiding: Tiding,
  snapshot: Snapshot,
  audience?: Audience,
): Step {
  const shared = audience ? undefined : sharedCard(status, snapshot);
  if (shared) {
    const isOther = ({ holder, item }: Tiding) =>
      holder?.uuid !== tiding.holder?.uuid || item !== tiding.item;
    return update({
      ...shared,
      state: { status, tidings: [...shared.state.tidings.filter(isOther), tiding] },
    });
  }
  const card: Card = {
    id: derivedId(snapshot.commandId, "news"),
    type: "news",
    state: { status, tidings: [tiding] },
  };
  return { do: "post", card, events: [], ...(audience && { audience }) };
}

/** Tells of a situation that is coming on show, unless it is a standing thing. */
export function tellingOfPlace(
  { uuid, type, standing, name, face, concept }: PlainActor,
  snapshot: Snapshot,
): Step[] {
  if (type !== "situation" || standing) return [];
  return [telling("scene", { holder: { uuid, name }, item: "", name, img: face.img, concept }, snapshot)];
}

export const tidingOf = (holder: Named | null, { id, name }: { id: string; name: string }): Tiding => ({
  holder,
  item: id,
  name,
  img: "",
  concept: "",
});
