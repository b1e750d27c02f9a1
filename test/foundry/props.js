// The documents that the checks play with. Each has an id that starts with MARK, and each card of theirs names such
// an id. So all can be found again, also those of a run that was killed.
import { randomBytes } from "node:crypto";

const MARK = "fgChk0";

export const markedId = () => MARK + randomBytes(5).toString("hex");

/** Makes an actor, for which the player has this level of ownership. Resolves once both users have it. */
export async function makeActor({ gm, player }, { level = "OWNER", ...given } = {}) {
  const id = markedId();
  const items = [{ name: "Exert", type: "skill", system: { rating: 1 } }];
  const data = { _id: id, name: `Wren ${id.slice(-6)}`, type: "character", items, ...given };
  await gm.run(
    async ([data, user, level]) => {
      const ownership = { [game.users.getName(user).id]: CONST.DOCUMENT_OWNERSHIP_LEVELS[level] };
      await Actor.create({ ...data, ownership }, { keepId: true });
    },
    [data, player.name, level],
  );
  await player.until((id) => game.actors.has(id), id);
  return { id, uuid: `Actor.${id}`, name: data.name };
}

/** Puts unlinked tokens of an actor on a new scene that nobody views. Each has its `uuid`, and its `actor`'s. */
export async function makeTokens({ gm, player }, actor, ...given) {
  const tokens = await gm.run(
    async ([_id, sources]) => {
      const scene = await Scene.create({ _id, name: _id, active: false }, { keepId: true });
      await scene.createEmbeddedDocuments("Token", sources, { keepId: true });
      const made = sources.map((source) => scene.tokens.get(source._id));
      return made.map((token) => ({ uuid: token.uuid, actor: token.actor.uuid }));
    },
    [
      markedId(),
      given.map((it) => ({ _id: markedId(), name: actor.name, actorId: actor.id, actorLink: false, ...it })),
    ],
  );
  await player.until((uuid) => Boolean(fromUuidSync(uuid)), tokens.at(-1).uuid);
  return tokens;
}

export const update = (seat, uuid, changes, options = {}) =>
  seat.run(
    async ([uuid, changes, options]) => void (await fromUuidSync(uuid).update(changes, options)),
    [uuid, changes, options],
  );

/** A value in the source of a document, as this user's tab holds it. */
export const read = (seat, uuid, path) =>
  seat.run(([uuid, path]) => foundry.utils.getProperty(fromUuidSync(uuid).toObject(), path), [uuid, path]);

/** Deletes all that is marked, and throws with the ids of whatever stays. */
export async function removeProps(gm) {
  const left = await gm.run(async (mark) => {
    const marked = (collection) =>
      collection === game.messages
        ? collection.filter((it) => JSON.stringify(it.toObject()).includes(mark)).map(({ id }) => id)
        : [...collection.keys(), ...collection.invalidDocumentIds].filter((id) => id.startsWith(mark));
    const left = [];
    for (const collection of [game.messages, game.scenes, game.items, game.actors, game.journal]) {
      const ids = marked(collection);
      const why = ids.length && (await collection.documentClass.deleteDocuments(ids).then(() => "", String));
      left.push(...marked(collection).map((id) => `${collection.documentName}.${id} ${why}`.trim()));
    }
    return left;
  }, MARK);
  if (left.length) throw new Error(`These could not be removed: ${left.join(", ")}.`);
}
