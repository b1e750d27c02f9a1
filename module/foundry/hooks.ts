/** `Hooks` with looser types. Our hooks' names are built at run time, which Foundry's types do not allow. */
export const hooks = Hooks as unknown as Record<
  "call" | "callAll",
  (name: string, ...args: unknown[]) => boolean
> & { on(name: string, listener: (...args: never[]) => unknown): number };
