import { withDelta } from "../../common/delta.ts";
import { getProperty, type Data } from "../../common/objects.ts";
import { game, getDocumentClass } from "../core/globals.ts";
import { lacks } from "../core/strict.ts";
import { SchemaField, StringField, type Schema } from "../data/fields.ts";
import { canvas, tokenFor, view } from "../interface/canvas.ts";
import type { Actor } from "./actor.ts";
import { afterWrite } from "./backend.ts";
import type { EmbeddedCollection } from "./collections.ts";
import { Document } from "./document.ts";
import { embedded, flag, id, listed, number, object, optionalText, text } from "./schema.ts";
import type { User } from "./user.ts";

const bar = (key: string) =>
  new SchemaField({
    attribute: new StringField({
      required: true,
      nullable: true,
      blank: false,
      initial: () => getProperty(game.system, key) ?? null,
    }),
  });

/** What a token and an actor's prototype token have in common. */
export const tokenFields = (): Schema => ({
  name: text(),
  actorLink: flag(),
  disposition: number(-1),
  displayName: number(),
  displayBars: number(),
  texture: new SchemaField({ src: optionalText() }),
  sight: new SchemaField({ enabled: flag() }),
  bar1: bar("primaryTokenAttribute"),
  bar2: bar("secondaryTokenAttribute"),
  flags: object(),
});

/** The actors of unlinked tokens that have been asked for, by the id of their world actor. */
const synthetic = new Map<string, Map<TokenDocument, Actor>>();

function rebuild(token: TokenDocument, actor: Actor) {
  if (!token.baseActor) return;
  Object.assign(
    actor._source,
    getDocumentClass("Actor").cleanData(withDelta(token.baseActor._source, token._source.delta)),
  );
  actor.reset();
  actor.render();
}

afterWrite.add(({ documentName, parentUuid, action }, documents) => {
  for (const document of documents) {
    if (document instanceof TokenDocument) {
      const actors = synthetic.get(document.actorId);
      const actor = actors?.get(document);
      if (actor && action === "update") rebuild(document, actor);
      else actors?.delete(document);
    } else if (!parentUuid?.startsWith("Scene.")) {
      const base = documentName === "Actor" ? document : document.parent;
      for (const [token, actor] of synthetic.get(base?.id ?? "") ?? []) rebuild(token, actor);
    }
  }
});

export class TokenDocument extends Document {
  static override documentName = "Token";
  declare actorId: string;
  declare actorLink: boolean;
  declare hidden: boolean;

  static override defineSchema(): Schema {
    return {
      ...tokenFields(),
      _id: id(),
      actorId: id(),
      delta: object(),
      x: number(),
      y: number(),
      hidden: flag(),
    };
  }

  get baseActor() {
    return game.actors.get(this.actorId) ?? null;
  }
  get isLinked() {
    return this.actorLink;
  }
  get object() {
    return this.parent === canvas.scene ? tokenFor(this) : null;
  }

  get actor(): Actor | null {
    const base = this.baseActor;
    if (!base || this.actorLink) return base;
    const actors = synthetic.get(base.id) ?? new Map<TokenDocument, Actor>();
    const actor =
      actors.get(this) ??
      (new (getDocumentClass("Actor"))(withDelta(base._source, this._source.delta), {
        parent: this,
      }) as Actor);
    synthetic.set(base.id, actors.set(this, actor));
    return actor;
  }

  override getUserLevel(user: User = game.user): number {
    return this.actor?.getUserLevel(user) ?? 0;
  }

  getBarAttribute(barName: string, { alternative }: { alternative?: string } = {}): Data | null {
    const attribute = alternative ?? getProperty(this, `${barName}.attribute`);
    const value = typeof attribute === "string" ? getProperty(this.actor?.system, attribute) : undefined;
    if (typeof value === "number") return { type: "value", attribute, value, editable: true };
    const max = getProperty(value, "max");
    return max === undefined
      ? null
      : { type: "bar", attribute, value: getProperty(value, "value"), max, editable: true };
  }
}
lacks(TokenDocument.prototype, "TokenDocument#", "combatant inCombat toggleCombatant move");

export class Scene extends Document {
  static override documentName = "Scene";
  declare active: boolean;
  declare tokens: EmbeddedCollection<TokenDocument>;

  static override defineSchema(): Schema {
    return { ...listed(), active: flag(), tokens: embedded("Token") };
  }

  get isView(): boolean {
    return canvas.scene === this;
  }

  async view() {
    view(this);
    return this;
  }

  async activate() {
    const others = game.scenes
      .filter((scene) => scene.active && scene !== this)
      .map(({ _id }) => ({ _id, active: false }));
    await Scene.updateDocuments([...others, { _id: this.id, active: true }]);
    return this;
  }

  override async _preCreate(data: Data, options: Data, user: User) {
    if (!("active" in data) && !game.scenes.some((scene) => scene.active))
      this.updateSource({ active: true });
    return super._preCreate(data, options, user);
  }

  override _onCreate(data: Data, options: Data, userId: string) {
    super._onCreate(data, options, userId);
    if (this.active) view(this);
  }

  override _onUpdate(changes: Data, options: Data, userId: string) {
    super._onUpdate(changes, options, userId);
    if (changes.active) view(this);
  }

  override _onDelete(options: Data, userId: string) {
    super._onDelete(options, userId);
    if (this.isView) view(null);
  }
}
