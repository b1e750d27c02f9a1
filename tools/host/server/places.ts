import { withDelta } from "../common/delta.ts";
import { applyChanges, asData, asList, deepClone, type Data } from "../common/objects.ts";
import { collectionOf, EMBEDDED, type Source, type Write } from "../common/protocol.ts";
import type { Draft } from "./draft.ts";

/** Where the documents of one write are kept. Saving answers with the token's delta, if it made one. */
export interface Place {
  parent?: Source;
  get(id: string): Source | undefined;
  save(results: Source[], changes: Source[]): Data | undefined;
}

function need<T>(value: T | undefined, what: string): T {
  if (value === undefined) throw new Error(`${what} does not exist.`);
  return value;
}

const byId = (list: unknown) => new Map(asList<Source>(list).map((source) => [source._id, source]));

export function placeOf(draft: Draft, write: Write): Place {
  const { documentName, parentUuid, action } = write;
  const [rootName = documentName, rootId, , tokenId] = parentUuid?.split(".") ?? [];
  const collection = need(collectionOf(rootName), `A collection of ${rootName}`);
  if (!parentUuid) {
    return {
      get: (id) => draft.get(collection, id),
      save(results) {
        for (const source of results)
          draft.set(collection, source._id, action === "delete" ? undefined : source);
        return undefined;
      },
    };
  }

  const root = deepClone(need(draft.get(collection, rootId), parentUuid));
  if (tokenId) return inToken(draft, write, root, need(byId(root.tokens).get(tokenId), parentUuid));

  const field = need(EMBEDDED[rootName]?.[documentName], `${documentName} in ${rootName}`);
  const children = byId(root[field]);
  return {
    parent: root,
    get: (id) => children.get(id),
    save(results) {
      for (const source of results) {
        if (action === "delete") children.delete(source._id);
        else children.set(source._id, source);
      }
      draft.set(collection, root._id, { ...root, [field]: [...children.values()] });
      return undefined;
    },
  };
}

/** An unlinked token's actor and its items are stored as the token's differences from the world actor. */
function inToken(draft: Draft, { documentName, action }: Write, scene: Source, token: Source): Place {
  const field = EMBEDDED.Actor?.[documentName] ?? "";
  if (!field && (documentName !== "Actor" || action !== "update")) {
    throw new Error(`A token's actor does not allow the ${action} of ${documentName}.`);
  }
  const base = need(draft.get("actors", token.actorId), "The token's actor");
  const actor = withDelta(base, token.delta);
  const delta = (token.delta = asData(token.delta));
  return {
    parent: actor,
    get: (id) => (documentName === "Actor" ? actor : byId(actor[field]).get(id)),
    save(results, changes) {
      if (documentName === "Actor")
        for (const change of changes) applyChanges(delta, { ...change, _id: token._id });
      else {
        const items = byId(delta[field]);
        for (const item of results) {
          if (action !== "delete") items.set(item._id, item);
          else if (byId(base[field]).has(item._id)) items.set(item._id, { _id: item._id, _tombstone: true });
          else items.delete(item._id);
        }
        delta[field] = [...items.values()];
      }
      draft.set("scenes", scene._id, scene);
      return delta;
    },
  };
}
