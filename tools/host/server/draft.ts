import type { CollectionName, Source } from "../common/protocol.ts";
import type { Store } from "./store.ts";

/** The world as some writes would leave it. Nothing is stored until the store saves the draft. */
export class Draft {
  /** By collection and id. A deleted document is `undefined`. */
  changes = new Map<CollectionName, Map<string, Source | undefined>>();
  #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  get(name: CollectionName, id: unknown): Source | undefined {
    const changed = this.changes.get(name);
    return changed?.has(String(id)) ? changed.get(String(id)) : this.#store.get(name, id);
  }

  all(name: CollectionName): Source[] {
    const ids = [...this.#store.all(name).map(({ _id }) => _id), ...(this.changes.get(name)?.keys() ?? [])];
    return [...new Set(ids)].flatMap((id) => this.get(name, id) ?? []);
  }

  set(name: CollectionName, id: string, source: Source | undefined) {
    this.changes.set(name, (this.changes.get(name) ?? new Map()).set(id, source));
  }
}
