/** The hooks' names are put together at run time, which Foundry's types do not allow for. */
export const hooks = Hooks as unknown as Record<
  "call" | "callAll",
  (name: string, ...args: unknown[]) => boolean
>;
