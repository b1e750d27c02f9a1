import { closestTo, newElement, newIcon } from "../../foundry/dom.ts";
import { reporting } from "../../foundry/notices.ts";
import { actorAt, SYSTEM } from "../../foundry/system.ts";
import { t } from "../../foundry/words.ts";
import { refusalOf } from "../../rules/basics/refusal.ts";
import { CHAT_COMMANDS, commandOf, parseLine } from "../../text/chat-line.ts";
import { parseHarm } from "../../text/consequence.ts";
import { cardAt } from "../../ui/controls.ts";
import { stakesOf } from "../../world/stakes.ts";
import { harmTitle, threatTitle } from "../../world/titles.ts";
import { runLine } from "./lines.ts";

const ICONS = {
  save: "dice",
  throw: "dice",
  consequence: "bolt",
  harm: "heart-crack",
  rest: "campground",
  bring: "masks-theater",
  endscene: "flag-checkered",
};

/** What a link that was made from notes says: the present title of the threat that it calls for, if the user may know it. */
function stakesLabel(words: string): string | undefined {
  const [, holder, id = ""] = /stakes: (Actor\.\w{16})\.Item\.(\w{16})/.exec(words) ?? [];
  const item = holder && game.user.isGM ? actorAt(holder)?.items.get(id) : undefined;
  return holder && (item?.type === "threat" ? threatTitle(stakesOf(item)) : t("FG.Threat.Stakes"));
}

function enrich([, line = "", words = "", label = ""]: RegExpMatchArray): HTMLElement | null {
  const command = commandOf(line);
  // A link that cannot be parsed stays as text, so that its writer sees the mistake.
  if (!command || refusalOf(() => parseLine(line))) return null;
  const harm = command === "harm" && parseHarm(words);
  const text =
    label ||
    stakesLabel(words) ||
    (harm ? harmTitle(harm) : `${t(`FG.Link.${command}`)} ${words.trim()}`.trim());
  // The link is not a <button>, because Foundry disables buttons in a journal that the user cannot edit.
  const link = newElement("a", {
    className: "fg-link",
    role: "button",
    tabIndex: 0,
  });
  Object.assign(link.dataset, { line, label });
  link.append(newIcon(ICONS[command]), text);
  return link;
}

/** Moves a formatted `{label}` into its link. Foundry enriches one text node at a time, so the pattern misses it. */
function adoptLabel(wrapper: HTMLElement): void {
  const link = wrapper.querySelector<HTMLElement>(".fg-link");
  const siblings = [...(wrapper.parentNode?.childNodes ?? [])];
  const after = siblings.slice(siblings.indexOf(wrapper) + 1).filter((node) => node.textContent);
  const isText = (node: Node) => node.nodeName === "#text";
  const [first] = after;
  const last = after.find((node) => isText(node) && node.textContent?.includes("}"));
  if (!link || link.dataset.label || !first?.textContent?.startsWith("{") || !isText(first) || !last) return;
  const range = wrapper.ownerDocument.createRange();
  range.setStart(first, 1);
  range.setEnd(last, last.textContent?.indexOf("}") ?? 0);
  link.dataset.label = range.toString();
  link.lastChild?.replaceWith(range.extractContents());
  for (const brace of [first, last]) (brace as Text).deleteData(0, 1);
}

function follow(event: MouseEvent | KeyboardEvent): void {
  if ("key" in event ? event.key !== "Enter" && event.key !== " " : event.detail > 1) return;
  const link = closestTo(event, ".fg-link");
  if (!link) return;
  event.preventDefault();
  event.stopPropagation();
  const { line = "", label = "" } = link.dataset;
  void reporting(() => runLine(parseLine(line), { label, card: cardAt(link) }));
}

/** `[[/save binary]]{Stay on the horse}`, in journals, chat and effect tables. */
export const linkEnricher: foundry.applications.ux.TextEditor.EnricherConfig & { id: string } = {
  id: `${SYSTEM}-link`,
  pattern: new RegExp(
    String.raw`\[\[\s*(/(?:${CHAT_COMMANDS.join("|")})\b([^\]]*))\]\](?:\{([^}]+)\})?`,
    "gi",
  ),
  enricher: async (match) => enrich(match),
  onRender(element) {
    adoptLabel(element);
    element.addEventListener("click", follow);
    element.addEventListener("keydown", follow);
  },
};

/** Escapes plain text as HTML, and enriches the system's links in it but not Foundry's rolls, embeds or links. */
export function withLinks(text: string): Promise<string> {
  const options = { rolls: false, embeds: false, links: false };
  return foundry.applications.ux.TextEditor.implementation.enrichHTML(
    foundry.utils.escapeHTML(text),
    options,
  );
}
