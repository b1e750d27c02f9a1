import type { SceneEnd } from "../../rules/model/scene-end.ts";
import { CardData, commandFields } from "./card.ts";
import { choice, groups, list, type Schema, text, who } from "./fields.ts";

const sceneEnd = (): Schema<SceneEnd> => ({
  status: choice(["ended"]),
  situations: list(text()),
  place: text(),
  cast: groups(who()),
  summary: text(),
  present: list(text()),
});

export class SceneEndData extends CardData<SceneEnd> {
  static override defineSchema = () => ({ ...commandFields(), ...sceneEnd() });
}
