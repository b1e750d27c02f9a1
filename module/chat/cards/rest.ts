import { t } from "../../foundry/words.ts";
import type { Rest } from "../../rules/rest/state.ts";
import type { Snapshot } from "../../rules/snapshot.ts";
import { offer } from "../../views/buttons.ts";
import { namesOf } from "../../world/titles.ts";

export function restCard(card: string, { status, rested }: Rest, snapshot: Snapshot) {
  return {
    status,
    names: namesOf(rested),
    record: rested.flatMap(({ uuid, name: who, grit, mendings }) => [
      ...(grit ? [t("FG.Rest.Lost", { who, grit })] : []),
      ...mendings
        .filter(({ secret }) => !secret || snapshot.actor(uuid)?.owned)
        .map(({ how, name, level }) => t(`FG.Rest.Changed.${how}`, { who, name, level: level - 1 })),
    ]),
    ending: status === "undone" && { icon: "rotate-left", label: t("FG.Status.rest.undone") },
    quiet: offer(snapshot, { action: "undoRest", card }, t("FG.Command.undoRest"), {
      icon: "rotate-left",
      look: "quiet",
    }),
  };
}
