/** A command line that cannot be understood. It ends the program with status 2. */
export class UsageError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of the deepest cause that has one, such as "EADDRINUSE". */
export function codeOf(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  return codeOf(error.cause) ?? ("code" in error && typeof error.code === "string" ? error.code : undefined);
}

/** Runs a program, and reports a failure as a message rather than as a stack trace. */
export async function runProgram(usage: string, main: () => Promise<void> | void): Promise<void> {
  try {
    await main();
  } catch (error) {
    const misused = error instanceof UsageError || codeOf(error)?.startsWith("ERR_PARSE_ARGS");
    console.error(misused ? `${messageOf(error)}\n\n${usage}` : messageOf(error));
    process.exitCode = misused ? 2 : 1;
  }
}
