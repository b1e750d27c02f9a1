/** Call before making the log shorter or a card taller, either of which pushes the latest buttons out of sight. */
export function keepAtBottom(): void {
  // The types for 13 leave the chat log's members out.
  const log = ui.chat as { isAtBottom?: boolean; scrollBottom?(): unknown } | undefined;
  if (log?.isAtBottom) setTimeout(() => log.scrollBottom?.());
}
