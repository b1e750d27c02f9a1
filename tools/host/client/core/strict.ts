/** How the host says that it lacks something, where a mock would answer with nothing. */
export function notImplemented(what: string): never {
  throw new Error(`not implemented in the host: ${what}`);
}

export function deprecated(what: string, instead: string): never {
  throw new Error(`${what} is deprecated since Foundry 14. Use ${instead}.`);
}

/** Makes reading each of these members throw. Foundry has them; the host does not. */
export function lacks(target: object, owner: string, members: string) {
  for (const name of members.trim().split(/\s+/)) {
    const refuse = () => notImplemented(owner + name);
    Object.defineProperty(target, name, { get: refuse, set: refuse, configurable: true });
  }
}

/** Read by promises, serialisers and debuggers on any object. */
const PROBES = new Set(["then", "toJSON", "constructor", "length", "nodeType", "__esModule"]);

/** A namespace in which reading an unknown member throws. */
export function namespace<T extends object>(path: string, members: T): T {
  return new Proxy(members, {
    get(target, key, receiver) {
      if (typeof key === "string" && !(key in target) && !PROBES.has(key)) notImplemented(`${path}.${key}`);
      return Reflect.get(target, key, receiver);
    },
  });
}
