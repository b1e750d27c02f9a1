import { asData, type Data } from "../../common/objects.ts";
import { h, icon, withHTML } from "../core/dom.ts";
import { CONFIG } from "../core/globals.ts";
import { Hooks } from "../core/hooks.ts";
import { inEveryWindow } from "../core/windows.ts";
import { Roll } from "../dice/roll.ts";
import { contentLink } from "../documents/document.ts";
import { fromUuid } from "../documents/uuid.ts";

type Replacer = (match: RegExpExecArray, options: Data) => Promise<Node | null> | Node | null;
export interface Enricher {
  id?: string;
  pattern: RegExp;
  enricher: Replacer;
  onRender?: (element: HTMLElement) => void;
}

async function replaceText(root: HTMLElement, pattern: RegExp, replace: Replacer, options: Data) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes: Text[] = [];
  while (walker.nextNode()) nodes.push(walker.currentNode as Text);
  for (const node of nodes) {
    for (const match of [...node.data.matchAll(pattern)].reverse()) {
      try {
        const replacement = await replace(match, options);
        if (!replacement) continue;
        const matched = node.splitText(match.index);
        matched.splitText(match[0].length);
        matched.replaceWith(replacement);
      } catch (error) {
        Hooks.onError("TextEditor.enrichHTML", error, { log: "error" });
      }
    }
  }
}

const link: Replacer = async ([, uuid = "", label]) => {
  const target = await fromUuid(uuid);
  return target
    ? contentLink(target.uuid, label ?? target.name)
    : h("a", { class: "content-link broken" }, icon("fa-solid fa-link-slash"), label ?? uuid);
};

/** `[[1d6]]` is rolled at once, each time it is drawn; `[[/r 1d6]]` is rolled when clicked. */
const inlineRoll: Replacer = async ([, command, formula = "", label], { rollData }) => {
  const die = icon("fa-solid fa-dice-d20");
  if (command) {
    const known = /^(r|roll|gmr|gmroll|br|blindroll|sr|selfroll|pr|publicroll)$/.test(command);
    return known
      ? h(
          "a",
          { class: "inline-roll roll", "data-mode": command, "data-formula": formula },
          die,
          label ?? formula,
        )
      : null;
  }
  if (!Roll.validate(formula)) return null;
  const { total } = await Roll.create(formula, rollData as Data).evaluate();
  return h(
    "a",
    { class: "inline-roll inline-result", "data-tooltip-text": formula },
    die,
    label ? `${label}: ${total}` : String(total),
  );
};

export const TextEditor = {
  get implementation(): unknown {
    return TextEditor;
  },

  async enrichHTML(content: unknown, options: Data = {}): Promise<string> {
    const { secrets = false, documents = true, rolls = true, custom = true } = options;
    const root = withHTML(h("div"), String(content ?? ""));
    if (!secrets)
      for (const secret of root.querySelectorAll("section.secret:not(.revealed)")) secret.remove();
    if (documents) await replaceText(root, /@UUID\[([^#\]]+)(?:#[^\]]+)?\](?:{([^}]+)})?/g, link, options);
    if (rolls) await replaceText(root, /\[\[(?:\/([a-z]+)\s)?(.*?)\]\](?:{([^}]+)})?/gi, inlineRoll, options);
    for (const { id, pattern, enricher, onRender } of custom ? CONFIG.TextEditor.enrichers : []) {
      const wrapped: Replacer = async (match) => {
        const result = await enricher(match, options);
        if (!result || !id || !onRender) return result;
        const wrapper = document.createElement("enriched-content");
        wrapper.setAttribute("enricher", id);
        wrapper.append(result);
        return wrapper;
      };
      await replaceText(root, pattern, wrapped, options);
    }
    return root.innerHTML;
  },

  getDragEventData(event: DragEvent): Data {
    try {
      return asData(JSON.parse(event.dataTransfer?.getData("text/plain") ?? ""));
    } catch {
      return {};
    }
  },
};

inEveryWindow((win) =>
  win.customElements.define(
    "enriched-content",
    class HTMLEnrichedContentElement extends win.HTMLElement {
      connectedCallback() {
        CONFIG.TextEditor.enrichers.find(({ id }) => id === this.getAttribute("enricher"))?.onRender?.(this);
      }
    },
  ),
);
