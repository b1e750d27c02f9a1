// The documents that the checks play with. Each has MARK in its id or its name, and each card of theirs holds such an id
// or name. So all can be found again, also those of a run that was killed.
import { randomBytes } from "node:crypto";

const MARK = "fgChk0";

export const markedId = () => MARK + randomBytes(5).toString("hex");

/** A new world has no user but its GM. */
export const providePlayer = (gm, name) =>
  gm.run(
    async ([_id, name]) => {
      if (!game.users.getName(name))
        await User.create({ _id, name, role: CONST.USER_ROLES.PLAYER }, { keepId: true });
    },
    [markedId(), name],
  );

/** Makes a journal with one long page of the chronicle, which everyone may read. */
export async function makeChronicle({ gm, player }) {
  const id = markedId();
  const page = await gm.run(async (_id) => {
    const entry = (time) =>
      JSON.stringify({ time, tells: [{ says: "plain", who: [], what: `It rained on day ${time}.` }] });
    const entries = Object.fromEntries(Array.from({ length: 60 }, (_, at) => [`day${at}`, entry(at + 1)]));
    const pages = [
      { name: "A wet spring", type: "chronicle", title: { show: true, level: 2 }, system: { entries } },
    ];
    const ownership = { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER };
    const journal = await JournalEntry.create({ _id, name: _id, pages, ownership }, { keepId: true });
    return journal.pages.contents[0].uuid;
  }, id);
  await player.until((id) => game.journal.has(id), id);
  return { journal: `JournalEntry.${id}`, page };
}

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

export const update = (seat, uuid, changes) =>
  seat.run(async ([uuid, changes]) => void (await fromUuidSync(uuid).update(changes)), [uuid, changes]);

/** A value in the source of a document, as this user's tab holds it. */
export const read = (seat, uuid, path) =>
  seat.run(([uuid, path]) => foundry.utils.getProperty(fromUuidSync(uuid).toObject(), path), [uuid, path]);

/** Deletes all that is marked, and throws with the ids of whatever stays. */
export async function removeProps(gm) {
  const left = await gm.run(async (mark) => {
    const marked = (collection) =>
      collection === game.messages
        ? collection.filter((it) => JSON.stringify(it.toObject()).includes(mark)).map(({ id }) => id)
        : [...collection.keys(), ...collection.invalidDocumentIds].filter(
            (id) => id.startsWith(mark) || collection.get(id)?.name.includes(mark),
          );
    const left = [];
    for (const name of ["messages", "scenes", "items", "actors", "journal", "folders", "users"]) {
      const collection = game[name];
      const ids = marked(collection);
      const why = ids.length && (await collection.documentClass.deleteDocuments(ids).then(() => "", String));
      left.push(...marked(collection).map((id) => `${collection.documentName}.${id} ${why}`.trim()));
    }
    return left;
  }, MARK);
  if (left.length) throw new Error(`These could not be removed: ${left.join(", ")}.`);
}
