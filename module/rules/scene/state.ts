/** The card that marks the end of a scene in the log, up to which the chronicle is then written. */
export interface SceneEnd {
  status: "ended";
  /** The names of the situations that were in play. */
  situations: string[];
}
