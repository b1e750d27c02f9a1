import { t } from "../../foundry/words.ts";
import type { Rest } from "../../rules/model/rest.ts";
import { offer } from "../../views/buttons.ts";
import type { Seen } from "../../world/seen.ts";
import { namesOf } from "../../world/titles.ts";

export function restCard(card: string, { status, rested }: Rest, seen: Seen) {
  return {
    status,
    names: namesOf(rested),
    record: rested.flatMap(({ name: who, grit, mendings }) => [
      ...(grit ? [t("FG.Rest.Lost", { who, grit })] : []),
      ...mendings.map(({ how, name, level }) => t(`FG.Rest.Changed.${how}`, { who, name, level: level - 1 })),
    ]),
    ending: status === "undone" && { icon: "rotate-left", label: t("FG.Status.rest.undone") },
    quiet: offer(seen, { action: "undoRest", card }, t("FG.Command.undoRest"), {
      icon: "rotate-left",
      look: "quiet",
    }),
  };
}
