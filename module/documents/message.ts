import { migrate } from "../data/format.ts";

export class FactsAndGritMessage<
  Type extends ChatMessage.SubType = ChatMessage.SubType,
> extends ChatMessage<Type> {
  /** Renders the card into the message's HTML. The entry file sets this, because documents/ may not import chat/. */
  static renderCard: (message: ChatMessage.Implementation, html: HTMLElement) => Promise<void>;

  static override migrateData(source: Record<string, unknown>) {
    return super.migrateData(migrate("ChatMessage", source));
  }

  /** Foundry says of a private roll that its author rolled. The GM is the author of both sides of a contest. */
  override get visible(): boolean {
    const isContest = this.type === "save" && Boolean(foundry.utils.getProperty(this, "system.rival"));
    return super.visible && !(isContest && sightOf(this, game.user) === "hidden");
  }

  override get isContentVisible(): boolean {
    return this.type === "save" ? sightOf(this, game.user) !== "hidden" : super.isContentVisible;
  }

  override async renderHTML(options?: ChatMessage.RenderHTMLOptions): Promise<HTMLElement> {
    const html = await super.renderHTML(options);
    await FactsAndGritMessage.renderCard(this, html);
    return html;
  }
}

/** Who may see a card. Foundry shows authors their own rolls, but a GM is the author of other people's shared Saves. */
export function sightOf(
  { type, whisper, blind, author }: ChatMessage.Implementation,
  user: User.Implementation | null,
) {
  if (!whisper.length) return "public";
  if (!user) return "hidden";
  const isOwn = author === user && !blind && !(type === "save" && user.isGM);
  return isOwn || whisper.includes(user.id) ? "private" : "hidden";
}
