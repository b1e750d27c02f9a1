import { asData, type Data } from "./objects.ts";

export const USER_ROLES = { NONE: 0, PLAYER: 1, TRUSTED: 2, ASSISTANT: 3, GAMEMASTER: 4 } as const;
export const OWNERSHIP = { INHERIT: -1, NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 } as const;

/** The least role that has each permission, until the setting core.permissions says otherwise. */
const DEFAULT_ROLES: Record<string, number> = {
  ACTOR_CREATE: 3,
  FILES_BROWSE: 2,
  FILES_UPLOAD: 3,
  ITEM_CREATE: 3,
  JOURNAL_CREATE: 2,
  MACRO_SCRIPT: 1,
  MANUAL_ROLLS: 2,
  MESSAGE_WHISPER: 1,
  QUERY_USER: 1,
  SETTINGS_MODIFY: 3,
  TOKEN_CREATE: 3,
  TOKEN_DELETE: 3,
};

export const CREATE_PERMISSIONS: Record<string, string | undefined> = {
  Actor: "ACTOR_CREATE",
  Item: "ITEM_CREATE",
  JournalEntry: "JOURNAL_CREATE",
  Token: "TOKEN_CREATE",
};

export const roleOf = (user: Data) => Number(user.role ?? USER_ROLES.PLAYER);
export const isGM = (user: Data) => roleOf(user) >= USER_ROLES.ASSISTANT;

export function hasPermission(user: Data, permission: string, configured: Data): boolean {
  const own = asData(user.permissions)[permission];
  if (typeof own === "boolean") return own;
  if (roleOf(user) === USER_ROLES.GAMEMASTER) return true;
  const roles = configured[permission];
  return Array.isArray(roles)
    ? roles.includes(roleOf(user))
    : roleOf(user) >= (DEFAULT_ROLES[permission] ?? 4);
}

export function levelIn(ownership: unknown, userId: string): number {
  const levels = asData(ownership);
  return Number(levels[userId] ?? levels.default ?? OWNERSHIP.NONE);
}
