import { embedding } from "../data/actor/models.ts";
import { newActorFrom } from "../data/duplicating.ts";
import { migrate } from "../data/format.ts";
import { iconPath, isSystemType } from "../foundry/system.ts";
import type { GritStep } from "../rules/model/actor-steps.ts";

export class FactsAndGritActor<Type extends Actor.SubType = Actor.SubType> extends Actor<Type> {
  /** Sends the command that changes Grit. The entry file sets this, because documents/ may not import commands/. */
  static changeGrit: (actor: string, change: GritStep["change"]) => Promise<unknown>;

  static override migrateData(source: Record<string, unknown>) {
    return super.migrateData(migrate("Actor", source));
  }

  static override createDocuments<Temporary extends boolean | undefined = undefined>(
    data: (Actor.Implementation | Actor.CreateData)[] = [],
    operation?: Parameters<typeof Actor.createDocuments<Temporary>>[1],
  ) {
    return super.createDocuments<Temporary>(
      data.map((it) => newActorFrom(it)),
      operation,
    );
  }

  /** Drops what play did to the actor (X4). Foundry also calls this when exporting to a file. */
  override toCompendium<Options extends ClientDocument.ToCompendiumOptions | undefined = undefined>(
    pack?: Parameters<Actor["toCompendium"]>[0],
    options?: Options,
  ) {
    return newActorFrom(super.toCompendium(pack, options), this.uuid);
  }

  override importFromJSON(json: string) {
    return super.importFromJSON(JSON.stringify(newActorFrom(JSON.parse(json))));
  }

  static override getDefaultArtwork(data: Actor.CreateData) {
    if (!isSystemType(data.type)) return super.getDefaultArtwork(data);
    return { img: iconPath(data.type), texture: { src: iconPath(data.type) } };
  }

  override onEmbed(element: foundry.applications.elements.HTMLDocumentEmbedElement): void {
    super.onEmbed(element);
    embedding.attach(this, element);
  }

  /** Sends a change of Grit from a token's HUD as a command, just as the sheet does. */
  override async modifyTokenAttribute(attribute: string, value: number, isDelta = false, isBar = true) {
    if (attribute !== "grit") return super.modifyTokenAttribute(attribute, value, isDelta, isBar);
    await FactsAndGritActor.changeGrit(this.uuid, isDelta ? { by: value } : { to: Math.max(0, value) });
    return this;
  }
}
