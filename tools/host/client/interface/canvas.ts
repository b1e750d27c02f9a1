/** There is no map. What is left of the canvas is which scene is viewed, and which tokens are picked. */
import { game } from "../core/globals.ts";
import { Hooks } from "../core/hooks.ts";
import { lacks } from "../core/strict.ts";
import type { Scene, TokenDocument } from "../documents/scene.ts";

const objects = new WeakMap<TokenDocument, Token>();
const controlled = new Set<Token>();

/** Fires "change" when the view, the selection or the targets change. */
export const canvasEvents = new EventTarget();

function announce(hook: string, ...args: unknown[]) {
  Hooks.callAll(hook, ...args);
  canvasEvents.dispatchEvent(new Event("change"));
}

export class Token {
  document: TokenDocument;

  constructor(document: TokenDocument) {
    this.document = document;
  }

  get id() {
    return this.document.id;
  }
  get name() {
    return this.document.name;
  }
  get actor() {
    return this.document.actor;
  }
  get isOwner() {
    return this.document.isOwner;
  }
  get controlled() {
    return controlled.has(this);
  }
  get isTargeted() {
    return game.user.targets.has(this);
  }

  control({ releaseOthers = true } = {}): boolean {
    if (!this.isOwner) return false;
    if (releaseOthers) for (const other of controlled) if (other !== this) other.release();
    if (!this.controlled) {
      controlled.add(this);
      announce("controlToken", this, true);
    }
    return true;
  }

  release() {
    if (controlled.delete(this)) announce("controlToken", this, false);
    return true;
  }

  setTarget(targeted = true, { releaseOthers = true } = {}) {
    const { targets } = game.user;
    if (releaseOthers)
      for (const other of targets) if (other !== this) other.setTarget(false, { releaseOthers: false });
    if (targeted === this.isTargeted) return;
    targets[targeted ? "add" : "delete"](this);
    announce("targetToken", game.user, this, targeted);
  }
}

export function tokenFor(document: TokenDocument): Token {
  const token = objects.get(document) ?? new Token(document);
  objects.set(document, token);
  return token;
}

export const canvas = {
  scene: null as Scene | null,
  get ready(): boolean {
    return canvas.scene !== null;
  },
  tokens: {
    get placeables(): Token[] {
      return canvas.scene?.tokens.map(tokenFor) ?? [];
    },
    get controlled() {
      return [...controlled];
    },
    get: (id: unknown): Token | undefined => canvas.tokens.placeables.find((token) => token.id === id),
    releaseAll() {
      for (const token of controlled) token.release();
    },
  },
};
lacks(canvas, "canvas.", "app stage grid dimensions animatePan ping hud");

/** Lets go of each token that is no longer on the viewed scene. */
export function releaseMissing() {
  for (const token of [...controlled, ...game.user.targets]) {
    if (canvas.scene?.tokens.get(token.id) === token.document) continue;
    token.release();
    token.setTarget(false, { releaseOthers: false });
  }
}

export function view(scene: Scene | null) {
  canvas.scene = scene;
  releaseMissing();
  if (scene) announce("canvasReady", canvas);
  else canvasEvents.dispatchEvent(new Event("change"));
}
