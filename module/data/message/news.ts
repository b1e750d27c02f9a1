import { type News, NEWS_KINDS } from "../../rules/model/news.ts";
import { CardData, commandFields } from "./card.ts";
import { choice, groupOrNull, groups, type Schema, text, who } from "./fields.ts";

const news = (): Schema<News> => ({
  status: choice(NEWS_KINDS),
  tidings: groups({ holder: groupOrNull(who()), item: text(), name: text(), img: text(), concept: text() }),
});

export class NewsData extends CardData<News> {
  static override defineSchema = () => ({ ...commandFields(), ...news() });
}
