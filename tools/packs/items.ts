import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../project.ts";
import { assetPath, inOrder, readEntries, type Source } from "./source.ts";

export function withIcon(item: Source): Source {
  return { img: assetPath(`icons/${item.type}.svg`), ...item };
}

/** A starter Skill knows which it is, so that it can be translated and still be found by its English name. */
function asStarter(skill: Source): Source {
  const { FG } = JSON.parse(readFileSync(join(ROOT, "lang", "en.json"), "utf8")) as {
    FG: { Starter: Record<string, { Description: string }> };
  };
  const words = FG.Starter[skill.name];
  if (!words) throw new Error(`lang/en.json has no FG.Starter.${skill.name}.`);
  return { ...skill, system: { rating: 0, starter: skill.name, description: `<p>${words.Description}</p>` } };
}

export function readItems(pack: "skills" | "samples" | "tables" | "threats"): Source[] {
  const items = readEntries(pack).map(withIcon);
  return inOrder(pack === "skills" ? items.map(asStarter) : items);
}
