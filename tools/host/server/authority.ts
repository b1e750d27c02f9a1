import { withDelta } from "../common/delta.ts";
import { asData, equal, type Data } from "../common/objects.ts";
import {
  CREATE_PERMISSIONS,
  hasPermission,
  isGM,
  levelIn,
  OWNERSHIP,
  roleOf,
} from "../common/permissions.ts";
import type { Source, Write } from "../common/protocol.ts";
import type { Draft } from "./draft.ts";

interface Attempt {
  write: Write;
  /** The stored document, or the new one. */
  source: Source;
  changes: Data;
  parent: Source | undefined;
}

export function may(draft: Draft, user: Source, permission: string): boolean {
  const setting = draft.all("settings").find(({ key }) => key === "core.permissions");
  return hasPermission(user, permission, asData(JSON.parse(String(setting?.value ?? "{}"))));
}

/** Whether the server lets this user make this write. */
export function permits(draft: Draft, user: Source, { write, source, changes, parent }: Attempt): boolean {
  const { action, documentName } = write;
  const owns = (document?: Data) => levelIn(document?.ownership, user._id) === OWNERSHIP.OWNER;
  const alters = (...keys: string[]) =>
    keys.some((key) => key in changes && !equal(changes[key], source[key]));

  if (documentName === "Setting") return may(draft, user, "SETTINGS_MODIFY");
  if (documentName === "User" && Math.max(roleOf(source), Number(changes.role ?? 0)) > roleOf(user))
    return false;
  if (isGM(user)) return true;
  if (Object.keys(asData(changes.ownership)).some((id) => id !== user._id)) return false;

  switch (documentName) {
    case "ChatMessage":
      return source.author === user._id && !alters("author");
    case "User":
      return action === "update" && source._id === user._id && !alters("role", "permissions", "name");
    case "Macro":
      if ((changes.type ?? source.type) === "script" && !may(draft, user, "MACRO_SCRIPT")) return false;
      return source.author === user._id || (action !== "create" && owns(source));
    case "Token":
    case "Combatant": {
      const actor = draft.get("actors", source.actorId);
      if (documentName === "Token" && action !== "update")
        return may(draft, user, `TOKEN_${action.toUpperCase()}`);
      return actor !== undefined && owns(withDelta(actor, source.delta));
    }
    case "Actor":
    case "ActiveEffect":
    case "Item":
    case "JournalEntry":
    case "JournalEntryPage":
      if (parent) return owns(parent);
      return action === "create" ? may(draft, user, CREATE_PERMISSIONS[documentName] ?? "") : owns(source);
    default:
      return false;
  }
}
