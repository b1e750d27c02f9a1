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

/** A document's own block, under a caption with its name unless the document turns that off. */
const embed: Replacer = async ([, words = ""], options) => {
  const [uuid, ...pairs] = words.split(/\s+/);
  const config: Data = Object.fromEntries(
    pairs
      .map((it) => it.split("="))
      .map(([key, value]) => [key, value === "false" ? false : (value ?? true)]),
  );
  const target = await fromUuid(uuid);
  const model = target?.system as
    { toEmbed?(config: Data, options: Data): Promise<HTMLElement | null> } | undefined;
  const content = await model?.toEmbed?.(config, options);
  if (!target) return h("a", { class: "content-link broken" }, icon("fa-solid fa-link-slash"), uuid);
  if (!content) return null;
  const caption = (config.caption !== false || config.cite !== false) && h("figcaption", {}, target.name);
  const element = document.createElement("document-embed");
  element.setAttribute("uuid", target.uuid);
  element.append(h("figure", { class: "content-embed" }, content, caption));
  return element;
};

/** A block cannot stand in a paragraph, so an embed takes the place of one that holds nothing else. */
function hoistEmbeds(root: HTMLElement) {
  for (const it of root.querySelectorAll("p > document-embed")) {
    const paragraph = it.parentElement;
    paragraph?.after(it);
    if (!paragraph?.textContent) paragraph?.remove();
  }
}

export const TextEditor = {
  get implementation(): unknown {
    return TextEditor;
  },

  async enrichHTML(content: unknown, options: Data = {}): Promise<string> {
    const { secrets = false, documents = true, embeds = true, rolls = true, custom = true } = options;
    const root = withHTML(h("div"), String(content ?? ""));
    if (!secrets)
      for (const secret of root.querySelectorAll("section.secret:not(.revealed)")) secret.remove();
    for (const secret of root.querySelectorAll("section.secret")) {
      const block = document.createElement("secret-block");
      secret.replaceWith(block);
      block.append(secret);
    }
    if (embeds) await replaceText(root, /@Embed\[([^\]]+)\](?:{[^}]+})?/gi, embed, options);
    hoistEmbeds(root);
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

inEveryWindow((win) => {
  win.customElements.define(
    "document-embed",
    class HTMLDocumentEmbedElement extends win.HTMLElement {
      async connectedCallback() {
        const target = (await fromUuid(this.getAttribute("uuid"))) as {
          onEmbed?(element: HTMLElement): void;
        } | null;
        target?.onEmbed?.(this);
      }
    },
  );
  win.customElements.define(
    "secret-block",
    class HTMLSecretBlockElement extends win.HTMLElement {
      connectedCallback() {
        const secret = this.querySelector("section");
        if (!secret || secret.querySelector("button.reveal")) return;
        const onclick = () => this.dispatchEvent(new Event("change", { bubbles: true }));
        secret.prepend(
          h(
            "button",
            { type: "button", class: "reveal", onclick },
            secret.matches(".revealed") ? "Hide" : "Reveal",
          ),
        );
      }
    },
  );
});
