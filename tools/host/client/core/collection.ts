/** Foundry's Collection: a Map that iterates over its values. */
export class Collection<T> {
  #entries: Map<string, T>;

  constructor(entries?: Iterable<readonly [string, T]>) {
    this.#entries = new Map(entries);
  }

  get size() {
    return this.#entries.size;
  }
  get contents() {
    return [...this.values()];
  }
  [Symbol.iterator]() {
    return this.values();
  }
  keys() {
    return this.#entries.keys();
  }
  values() {
    return this.#entries.values();
  }
  entries() {
    return this.#entries.entries();
  }
  has(key: string) {
    return this.#entries.has(key);
  }
  delete(key: string) {
    return this.#entries.delete(key);
  }
  clear() {
    this.#entries.clear();
  }

  set(key: string, value: T) {
    this.#entries.set(key, value);
    return this;
  }

  get(key: unknown, { strict = false } = {}): T | undefined {
    const value = this.#entries.get(key as string);
    if (strict && value === undefined) throw new Error(`The id "${String(key)}" is not in this collection.`);
    return value;
  }

  getName(name: string, { strict = false } = {}): T | undefined {
    const value = this.find((entry) => (entry as { name?: string }).name === name);
    if (strict && value === undefined) throw new Error(`Nothing in this collection is named "${name}".`);
    return value;
  }

  find(test: (value: T) => unknown): T | undefined {
    for (const value of this) if (test(value)) return value;
    return undefined;
  }

  some(test: (value: T) => unknown) {
    return this.find(test) !== undefined;
  }
  every(test: (value: T) => unknown) {
    return this.contents.every(test);
  }
  filter(test: (value: T) => unknown) {
    return this.contents.filter(test);
  }
  map<U>(transform: (value: T) => U) {
    return this.contents.map(transform);
  }
  reduce<U>(step: (sum: U, value: T) => U, initial: U) {
    return this.contents.reduce(step, initial);
  }
  forEach(visit: (value: T) => void) {
    for (const value of this) visit(value);
  }
  toJSON() {
    return this.contents;
  }
}
