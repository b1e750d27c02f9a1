import { t } from "../../foundry/words.ts";
import type { News } from "../../rules/model/news.ts";
import { isOwnPicture } from "../../views/pictures.ts";

const ICONS = { scene: "masks-theater", revealed: "eye", settled: "check" };

export function newsCard({ status, tidings }: News) {
  return {
    kicker: t(`FG.Status.news.${status}`),
    icon: ICONS[status],
    banner: tidings.map(({ img }) => img).find(isOwnPicture),
    tidings: tidings.map(({ name, concept, holder, item }) => ({
      name,
      note: item ? holder?.name : concept,
    })),
    isScene: status === "scene",
  };
}
