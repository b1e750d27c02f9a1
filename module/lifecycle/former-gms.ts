// When a GM is made a player, the keeper becomes the author of their cards. The cards then stay trusted, and the former
// GM can no longer edit or delete them.
import { confirmed } from "../foundry/connection.ts";
import { actorAt, SYSTEM } from "../foundry/system.ts";
import { ensure } from "../rules/basics/refusal.ts";
import { actorsConcernedBy } from "../rules/model/cards.ts";
import { isByGM, knownGMs } from "../world/authors.ts";
import { unverifiedCard } from "../world/cards.ts";
import { gmIds } from "../world/players.ts";

type Message = ChatMessage.Implementation;

/** A whisper to the former GM goes to the current GMs. The former GM keeps it only if it is about their character. */
function whisperOf(message: Message, former: User.Implementation) {
  const { whisper, blind } = message;
  if (!whisper.includes(former.id ?? "")) return whisper;
  const card = unverifiedCard(message);
  const concerned = card && !blind ? actorsConcernedBy(card) : [];
  const stays = concerned.some(({ uuid }) => actorAt(uuid)?.testUserPermission(former, "OWNER"));
  return [...new Set([...whisper.filter((id) => stays || id !== former.id), ...gmIds()])];
}

async function adoptFrom(former: User.Implementation): Promise<void> {
  const updates = game.messages
    .filter((message) => message.author === former && Boolean(unverifiedCard(message)) && isByGM(message))
    .map((message) => ({ _id: message.id, author: game.user.id, whisper: whisperOf(message, former) }));
  const written = updates.length ? await confirmed(ChatMessage.implementation.updateDocuments(updates)) : [];
  ensure(written.length === updates.length, "writeFailed");
}

/** Records who the GMs are, and takes over the cards of any former GM. */
export async function adoptCards(): Promise<void> {
  if (!game.user.can("SETTINGS_MODIFY")) return;
  const known = Object.keys(knownGMs());
  const demoted = game.users.filter(({ id, isGM }) => !isGM && known.includes(id));
  if (!demoted.length && gmIds().every((id) => known.includes(id))) return;
  for (const former of demoted) await adoptFrom(former);
  const ids = [...known, ...gmIds()].filter((id) => !demoted.some((it) => it.id === id));
  await confirmed(game.settings.set(SYSTEM, "keepers", Object.fromEntries(ids.map((id) => [id, true]))));
}
