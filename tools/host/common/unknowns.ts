/** What nobody knows of Foundry, with each way that it might go. The first way is the default. */
export const UNKNOWNS = {
  /** What an update that changes nothing resolves to. */
  unchangedUpdate: ["undefined", "document"],
  /** An update that fails validation. */
  invalidUpdate: ["undefined", "rejects"],
  /** An update that the server refuses. */
  refusedUpdate: ["rejects", "undefined"],
  /** A create that keeps an id which is taken. "mixed" replaces a world document and rejects an embedded one. */
  secondCreate: ["mixed", "rejects", "replaces"],
  /** What an update gives to `validateJoint`. */
  jointData: ["whole", "changes"],
  /** On 14: an update for which `validateJoint` throws. */
  jointFailure: ["stops", "saves"],
  /** On 14: what is left out of a batch when a document of it is cancelled or invalid. */
  stoppedBatch: ["all", "alone"],
  /** A part that a render asked for, and that `_replaceHTML` is not given. */
  missingPart: ["kept", "removed"],
  /** The `#chat-message` key in the elements of `renderChatInput`. */
  chatInputKey: ["given", "missing"],
  /** The chat input, when a `chatMessage` hook returns false. */
  cancelledChat: ["cleared", "kept"],
  /** The buttons of a sheet that is not editable. */
  readOnlyButtons: ["disabled", "enabled"],
  /** On 13: where an open `<prose-mirror>` says so. */
  editorOpen: ["attribute", "property"],
  /** The text of an open `<prose-mirror>` that is taken off the page, as when its sheet closes. */
  editorRemoved: ["dropped", "saved"],
} as const;

export type Unknowns = { -readonly [Name in keyof typeof UNKNOWNS]: (typeof UNKNOWNS)[Name][number] };

export function withDefaults(chosen: Partial<Unknowns> = {}): Unknowns {
  const ways: Record<string, readonly string[] | undefined> = UNKNOWNS;
  for (const [name, way] of Object.entries(chosen)) {
    if (!ways[name])
      throw new Error(`There is no unknown "${name}". There are: ${Object.keys(ways).join(", ")}.`);
    if (!ways[name].includes(way))
      throw new Error(`The unknown ${name} is one of ${ways[name].join(", ")}, not "${way}".`);
  }
  const defaults = Object.entries(UNKNOWNS).map(([name, [first]]) => [name, first]);
  return { ...Object.fromEntries(defaults), ...chosen };
}
