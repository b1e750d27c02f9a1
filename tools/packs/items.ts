import { readFileSync } from "node:fs";
import { join } from "node:path";
import { READY } from "../../module/rules/prompts/table.ts";
import { ROOT } from "../project.ts";
import { assetPath, inOrder, readEntries, type Source } from "./source.ts";

export function withIcon(item: Source): Source {
  return { img: assetPath(`icons/${item.type}.svg`), ...item };
}

const { FG } = JSON.parse(readFileSync(join(ROOT, "lang", "en.json"), "utf8")) as {
  FG: { Starter: Record<string, { Description: string }> } & Record<
    "Prompt" | "Leaves",
    Record<string, string>
  >;
};

/** A starter Skill knows which it is, so that it can be translated and still be found by its English name. */
function asStarter(skill: Source): Source {
  const words = FG.Starter[skill.name];
  if (!words) throw new Error(`lang/en.json has no FG.Starter.${skill.name}.`);
  return { ...skill, system: { rating: 0, starter: skill.name, description: `<p>${words.Description}</p>` } };
}

export function readItems(pack: "skills" | "samples" | "tables"): Source[] {
  const items = readEntries(pack).map(withIcon);
  return inOrder(pack === "skills" ? items.map(asStarter) : items);
}

/** The Ready Threats are the prompts that need no Save to grow from. Their order gives them their ids. */
export function readyThreats(): Source[] {
  const threats = READY.map(({ id, kind, leaves, only }, index) => {
    const name = FG.Leaves[id];
    const harm = { name, level: only === "fumble" ? 3 : 1 };
    const left = leaves === "harm" ? { harm } : leaves && { fact: { name, lasting: leaves === "lasting" } };
    return {
      _id: `fgThreat${String(index + 1).padStart(8, "0")}`,
      name: FG.Prompt[id] ?? id,
      type: "threat",
      system: { kind, severity: only === "fumble" ? "severe" : "", ...left },
    };
  });
  return inOrder(threats.map(withIcon));
}
