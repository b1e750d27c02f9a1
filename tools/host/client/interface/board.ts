/** The left of the page: the viewed scene's tokens, who is here, and the hotbar. */
import { isDrawn } from "../documents/active-effect.ts";
import { showHUD, tokenControls } from "./token-tools.ts";
import { getProperty } from "../../common/objects.ts";
import { TextEditor } from "../applications/text-editor.ts";
import { h, iconButton, setDragData } from "../core/dom.ts";
import { game } from "../core/globals.ts";
import { Hooks } from "../core/hooks.ts";
import { session } from "../core/session.ts";
import { fromUuid } from "../documents/uuid.ts";
import { canvas, type Token } from "./canvas.ts";
import { Panel } from "./panel.ts";

function tokenRow(token: Token) {
  const { name, actor, id } = token;
  const select = () => (token.controlled ? token.release() : token.control({ releaseOthers: false }));
  const target = () => token.setTarget(!token.isTargeted, { releaseOthers: false });
  return h(
    "li",
    {
      class: "token",
      "data-token-id": id,
      oncontextmenu: (event: Event) => (
        event.preventDefault(),
        showHUD(token, event.currentTarget as HTMLElement)
      ),
    },
    h("img", {
      src: String(getProperty(token.document, "texture.src") ?? "icons/svg/mystery-man.svg"),
      alt: "",
    }),
    h("span", { class: "token-name" }, name || actor?.name),
    ...(actor?.effects.filter(isDrawn) ?? []).map((it) =>
      h("img", {
        class: getProperty(it, "flags.core.overlay") ? "effect overlay" : "effect",
        src: it.img,
        alt: it.name,
      }),
    ),
    iconButton(`Select ${name}`, "expand", {
      "data-action": "control",
      "aria-pressed": String(token.controlled),
      disabled: !token.isOwner,
      onclick: select,
    }),
    iconButton(`Target ${name}`, "bullseye", {
      "data-action": "target",
      "aria-pressed": String(token.isTargeted),
      onclick: target,
    }),
    iconButton(`Open ${name}`, "id-card", {
      "data-action": "open",
      disabled: !actor?.visible,
      onclick: () => token.actor?.sheet?.render({ force: true }),
    }),
  );
}

export class Board extends Panel {
  static override DEFAULT_OPTIONS = { id: "board" };

  #controls: HTMLElement | undefined;

  draw() {
    const tokens = canvas.tokens.placeables.filter(({ document }) => game.user.isGM || !document.hidden);
    return [
      h("h1", {}, game.world.title),
      h(
        "p",
        { class: "hint" },
        `You are ${game.user.name}. This is a stand-in for Foundry ${session.generation}, not Foundry.`,
      ),
      canvas.scene && h("h2", {}, canvas.scene.name),
      (this.#controls ??= tokenControls()),
      h("ul", { id: "tokens" }, ...tokens.map(tokenRow)),
    ];
  }
}

export class Players extends Panel {
  static override DEFAULT_OPTIONS = { id: "players" };

  draw() {
    const rows = game.users
      .filter((user) => user.active)
      .map((user) =>
        h(
          "li",
          { class: "player", "data-user-id": user.id },
          h("span", { class: "player-name" }, user.isGM ? `${user.name} [GM]` : user.name),
        ),
      );
    return [h("ol", { id: "players-active", "aria-label": "Users who are here" }, ...rows)];
  }
}

export class Hotbar extends Panel {
  static override DEFAULT_OPTIONS = { id: "hotbar" };

  draw() {
    return [
      h(
        "menu",
        { id: "action-bar", "aria-label": "Hotbar" },
        ...Array.from({ length: 10 }, (_, index) => this.#slot(index + 1)),
      ),
    ];
  }

  #slot(slot: number) {
    const macro = game.macros.get(game.user.hotbar[slot]);
    return h(
      "li",
      {
        class: `slot ${macro ? "full" : "open"}`,
        "data-slot": slot,
        draggable: String(Boolean(macro)),
        onclick: () => macro?.execute(),
        ondragstart: (event: DragEvent) => setDragData(event, { ...macro?.toDragData(), slot }),
        ondragover: (event: DragEvent) => event.preventDefault(),
        ondrop: (event: DragEvent) => this.#drop(event, slot),
      },
      macro &&
        h(
          "button",
          { type: "button", "aria-label": macro.name, "data-tooltip-text": macro.name },
          h("img", { src: macro.img, alt: "", draggable: "false" }),
        ),
      h("span", { class: "key" }, String(slot % 10)),
    );
  }

  /** Unless a listener returns false, and at once, any other document gets a macro that opens its sheet. */
  async #drop(event: DragEvent, slot: number) {
    event.preventDefault();
    const data = TextEditor.getDragEventData(event);
    if (!Hooks.call("hotbarDrop", this, data, slot)) return;
    const dropped = await fromUuid(data.uuid);
    if (!dropped) return;
    const command = `(await fromUuid("${dropped.uuid}"))?.sheet.render({ force: true });`;
    const [macro] =
      data.type === "Macro"
        ? [dropped]
        : await game.macros.documentClass.createDocuments([
            { name: `Display ${dropped.name}`, type: "script", command },
          ]);
    if (macro) await game.user.assignHotbarMacro(macro, slot, { fromSlot: data.slot as number | undefined });
  }
}
