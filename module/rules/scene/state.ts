/** The card that marks the end of a scene in the chat log. Posting it has the chronicle written up to that point. */
export interface SceneEnd {
  status: "ended";
  /** The names of the situations that were in play. */
  situations: string[];
  /** X6: only one place ended, and the rest of the scene goes on. */
  isOnePlace: boolean;
}
