import { assetPath, inOrder, readEntries, type Source } from "./source.ts";

export function withIcon(item: Source): Source {
  return { img: assetPath(`icons/${item.type}.svg`), ...item };
}

export function readItems(pack: "skills" | "samples" | "tables"): Source[] {
  return inOrder(readEntries(pack).map(withIcon));
}
