import type { SceneEnd } from "../../rules/scene/state.ts";
import { CardData, stamps } from "./card.ts";
import { choice, flag, list, type Schema, text } from "./fields.ts";

const sceneEnd = (): Schema<SceneEnd> => ({
  status: choice(["ended"]),
  situations: list(text()),
  isOnePlace: flag(),
});

export class SceneEndData extends CardData<SceneEnd> {
  static override defineSchema = () => ({ ...stamps(), ...sceneEnd() });
}
