import type words from "../../../lang/en.json";

export type Reason = keyof typeof words.FG.Refusal;
export type Details = Record<string, string | number>;

/** Thrown when something is not allowed. `reason` is a key, so that each user reads it in their own language. */
export class Refusal extends Error {
  constructor(
    readonly reason: Reason,
    readonly details: Details = {},
  ) {
    super(reason);
  }
}

export function refuse(reason: Reason, details?: Details): never {
  throw new Refusal(reason, details);
}

export function ensure(condition: unknown, reason: Reason, details?: Details): asserts condition {
  if (!condition) refuse(reason, details);
}

/** Why `attempt` is refused, or null when it goes through. */
export function refusalOf(attempt: () => unknown): Refusal | null {
  try {
    attempt();
    return null;
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** What `attempt` gives, or undefined when it is refused. */
export function unlessRefused<T>(attempt: () => T): T | undefined {
  let result: T | undefined;
  refusalOf(() => (result = attempt()));
  return result;
}
