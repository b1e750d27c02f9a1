/** The card that greets a new world's GM. It has no state. */
export class WelcomeData extends foundry.abstract.TypeDataModel<
  Record<never, never>,
  ChatMessage.Implementation
> {
  static override defineSchema = () => ({});
}
