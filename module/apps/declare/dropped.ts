import { stakesOf } from "../../api/threats.ts";
import { snapshotFor } from "../../documents/snapshot.ts";
import { currentMode } from "../../foundry/generation.ts";
import { notify } from "../../foundry/notices.ts";
import { t } from "../../foundry/words.ts";
import { causesFor } from "../../rules/consequence/following.ts";
import { declarationFrom } from "../../rules/threats/declaring.ts";
import { declareOnScreen } from "../privacy.ts";
import { lacksClock } from "../threats.ts";

/** X3: declares a threat that was dropped. With no `causes`, it follows from the targets' failed Throws that still wait. */
export async function declareDropped(item: unknown, targets: string[], causes?: string[]): Promise<void> {
  const [threat, snapshot] = [stakesOf(item), snapshotFor()];
  const declaration = declarationFrom(threat, targets, snapshot);
  const on = {
    targets,
    causes: causes ?? causesFor(targets, snapshot),
    inPrivate: currentMode() !== "public",
  };
  await declareOnScreen([declaration], on);
  if (lacksClock(threat, declaration)) notify("warning", t("FG.Threat.NoClock", { title: threat.name }));
}
