import { migrate } from "../data/format.ts";
import { sightOf } from "./cards.ts";

export class FactsAndGritMessage<
  Type extends ChatMessage.SubType = ChatMessage.SubType,
> extends ChatMessage<Type> {
  /** Puts the card into a message that Foundry has drawn. The entry file sets it, since cards are built on documents. */
  static drawCard: (message: ChatMessage.Implementation, html: HTMLElement) => Promise<void>;

  static override migrateData(source: Record<string, unknown>) {
    return super.migrateData(migrate("ChatMessage", source));
  }

  override get isContentVisible(): boolean {
    return this.type === "save" ? sightOf(this, game.user) !== "hidden" : super.isContentVisible;
  }

  override async renderHTML(options?: ChatMessage.RenderHTMLOptions): Promise<HTMLElement> {
    const html = await super.renderHTML(options);
    await FactsAndGritMessage.drawCard(this, html);
    return html;
  }
}
