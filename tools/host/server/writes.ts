import { applyUpdate, asData, deepClone, type Data } from "../common/objects.ts";
import { OWNERSHIP } from "../common/permissions.ts";
import type { Manifest, Source, Write, Written } from "../common/protocol.ts";
import type { Unknowns } from "../common/unknowns.ts";
import { permits } from "./authority.ts";
import { Draft } from "./draft.ts";
import { placeOf } from "./places.ts";
import { sanitize } from "./sanitize.ts";
import { withIds, type Store } from "./store.ts";

interface Terms {
  system: Manifest;
  user: Source;
  unknowns: Unknowns;
}

/** Stores the writes in order. If any document of them is refused, none is stored. */
export async function commit(store: Store, terms: Terms, writes: Write[]): Promise<Written[]> {
  // Each must also be possible by itself, so that none can build on another's result.
  for (const write of writes.slice(1)) make(new Draft(store), terms, structuredClone(write));
  const draft = new Draft(store);
  const written = writes.map((write) => make(draft, terms, structuredClone(write)));
  await store.save(draft);
  return written;
}

/** Checks and cleans one write, and makes it in the draft. */
function make(draft: Draft, { system, user, unknowns }: Terms, write: Write): Written {
  const { action, documentName, parentUuid, options } = write;
  if (!["create", "update", "delete"].includes(action)) throw new Error(`There is no action "${action}".`);
  const place = placeOf(draft, write);
  const results = new Map<string, Source>();
  const stamp = { modifiedTime: Date.now(), lastModifiedBy: user._id };

  const check = (source: Source, changes: Data = {}) => {
    if (permits(draft, user, { write, source, changes, parent: place.parent })) return;
    const where = parentUuid ? ` in parent ${parentUuid}` : "";
    throw new Error(
      `User ${String(user.name)} lacks permission to ${action} ${documentName} [${source._id}]${where}`,
    );
  };

  const create = (data: Data): Source => {
    const source = withIds(documentName, { ...data, _id: options.keepId ? data._id : null });
    const taken = results.get(source._id) ?? place.get(source._id);
    const replaces = unknowns.secondCreate === "mixed" ? !parentUuid : unknowns.secondCreate === "replaces";
    if (taken && !replaces)
      throw new Error(`The _id [${source._id}] already exists within ${parentUuid ?? "the world"}.`);
    check(source);
    if (taken) check(taken);
    sanitize(system, documentName, source.type, source);
    if ("ownership" in source)
      source.ownership = { ...asData(source.ownership), [user._id]: OWNERSHIP.OWNER };
    if ("_stats" in source)
      source._stats = { ...asData(source._stats), ...stamp, createdTime: stamp.modifiedTime };
    results.set(source._id, source);
    return source;
  };

  const change = (data: Data): Source => {
    const _id = String(data._id);
    const source = results.get(_id) ?? place.get(_id);
    if (!source) throw new Error(`${documentName} "${_id}" does not exist!`);
    const changes: Source = action === "update" ? { ...data, _id } : { _id };
    check(source, changes);
    if (action === "update") {
      sanitize(system, documentName, changes.type ?? source.type, changes);
      changes._stats = { ...asData(changes._stats), ...stamp };
    }
    results.set(_id, applyUpdate(deepClone(source), changes, options) as Source);
    return changes;
  };

  const data = write.data.map(action === "create" ? create : change);
  const delta = place.save([...results.values()], data);
  return { action, documentName, parentUuid, options, data, userId: user._id, delta };
}
