import { stakesOf } from "../../api/threats.ts";
import { snapshotFor } from "../../documents/snapshot.ts";
import { notify } from "../../foundry/notices.ts";
import { t } from "../../foundry/words.ts";
import { declarationFrom } from "../../rules/threats/declaring.ts";
import { declareOnScreen } from "../privacy.ts";
import { lacksClock } from "../threats.ts";

/** X3: declares a threat that was dropped. With no `causes`, it follows from the targets' failed Throws that still wait. */
export async function declareDropped(item: unknown, targets: string[], causes?: string[]): Promise<void> {
  const threat = stakesOf(item);
  const declaration = declarationFrom(threat, targets, snapshotFor());
  await declareOnScreen([declaration], { targets, causes });
  if (lacksClock(threat, declaration)) notify("warning", t("FG.Threat.NoClock", { title: threat.name }));
}
