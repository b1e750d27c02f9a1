import { notify } from "../../foundry/notices.ts";
import { t } from "../../foundry/words.ts";
import { declarationFrom } from "../../rules/consequence/threats.ts";
import { declareOnScreen } from "../../ui/declaring.ts";
import { lacksClock } from "../../views/threats.ts";
import { seenAsStored } from "../../world/seen.ts";
import { stakesOf } from "../../world/stakes.ts";

/** X3: declares a dropped threat. With no `causes`, it follows from the targets' failed Throws that still wait. */
export async function declareDropped(item: unknown, targets: string[], causes?: string[]): Promise<void> {
  const threat = stakesOf(item);
  const declaration = declarationFrom(threat, targets, seenAsStored());
  await declareOnScreen([declaration], { targets, causes });
  if (lacksClock(threat, declaration)) notify("warning", t("FG.Threat.NoClock", { title: threat.name }));
}
