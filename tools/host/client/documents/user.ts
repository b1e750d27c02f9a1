import { asData, randomID, type Data } from "../../common/objects.ts";
import { hasPermission, OWNERSHIP, USER_ROLES } from "../../common/permissions.ts";
import type { Reply } from "../../common/protocol.ts";
import { CONFIG, game } from "../core/globals.ts";
import { socket } from "../core/socket.ts";
import { lacks } from "../core/strict.ts";
import type { Schema } from "../data/fields.ts";
import type { Token } from "../interface/canvas.ts";
import { Document } from "./document.ts";
import { common, id, name, number, object, optionalText, text } from "./schema.ts";

export class User extends Document {
  static override documentName = "User";
  declare role: number;
  declare hotbar: Record<string, string | null>;
  active = false;
  targets = new Set<Token>();

  static override defineSchema(): Schema {
    const looks = { avatar: optionalText(), color: text("#8a7fb5") };
    return {
      ...common(),
      ...looks,
      name: name(),
      role: number(1),
      character: id(),
      hotbar: object(),
      permissions: object(),
    };
  }

  get character() {
    return game.actors.get(this._source.character) ?? null;
  }
  get isGM() {
    return this.hasRole("ASSISTANT");
  }
  get isTrusted() {
    return this.hasRole("TRUSTED");
  }
  get isSelf() {
    return this.id === game.userId;
  }
  get isActiveGM(): boolean {
    return game.users.activeGM === this;
  }

  hasRole(role: keyof typeof USER_ROLES | number, { exact = false } = {}) {
    const level = typeof role === "string" ? USER_ROLES[role] : role;
    return exact ? this.role === level : this.role >= level;
  }

  hasPermission(permission: string) {
    return hasPermission(this._source, permission, asData(game.settings.get("core", "permissions")));
  }

  can(action: string) {
    return action in USER_ROLES
      ? this.hasRole(action as keyof typeof USER_ROLES)
      : this.hasPermission(action);
  }

  override getUserLevel(user: User = game.user): number {
    return user === this ? OWNERSHIP.OWNER : OWNERSHIP.NONE;
  }

  async assignHotbarMacro(
    macro: Document | null,
    slot?: number | string | null,
    { fromSlot }: { fromSlot?: number } = {},
  ) {
    const hotbar = { ...this.hotbar };
    const place =
      Number(slot) || Array.from({ length: 50 }, (_, index) => index + 1).find((free) => !hotbar[free]);
    if (!place || place < 1 || place > 50) throw new Error("There is no such hotbar slot.");
    if (fromSlot) Reflect.deleteProperty(hotbar, fromSlot);
    if (macro) hotbar[place] = macro.id;
    else Reflect.deleteProperty(hotbar, place);
    return this.update({ hotbar }, { recursive: false });
  }

  async query(queryName: string, data: unknown, { timeout }: { timeout?: number } = {}): Promise<unknown> {
    if (!CONFIG.queries[queryName]) throw new Error(`The query "${queryName}" is not registered.`);
    if (!this.active) throw new Error(`User ${this.name} is not active.`);
    const query = { id: randomID(), name: queryName, data, timeout };
    const reply = await new Promise<Reply<unknown>>((resolve) => {
      waiting.set(query.id, resolve);
      if (timeout) setTimeout(() => resolve({ error: "The query has timed out." }), timeout);
      if (this.isSelf) void answer(query).then(resolve);
      else socket.emit("userQuery", query, { recipients: [this.id] });
    });
    waiting.delete(query.id);
    if ("error" in reply) throw new Error(reply.error);
    return reply.result;
  }
}
lacks(User.prototype, "User#", "broadcastActivity getHotbarMacros viewedScene");

const waiting = new Map<unknown, (reply: Reply<unknown>) => void>();

/** The handler is not told who asks. */
async function answer({ name, data, timeout }: Data): Promise<Reply<unknown>> {
  try {
    return { result: await CONFIG.queries[String(name)]?.(data, { timeout }) };
  } catch (error) {
    return { error: (error as Error).message };
  }
}

socket.on("userQuery", async (query: Data, sender: string) => {
  socket.emit("userAnswer", { id: query.id, reply: await answer(query) }, { recipients: [sender] });
});
socket.on("userAnswer", ({ id, reply }: { id: string; reply: Reply<unknown> }) => waiting.get(id)?.(reply));
