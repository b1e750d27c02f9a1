import { ApplicationV2 } from "../applications/application.ts";
import { h } from "../core/dom.ts";
import type { ChatMessage } from "../documents/chat-message.ts";

/** One message in a window of its own, outside the log and its listeners. */
export class ChatPopout extends ApplicationV2 {
  static override DEFAULT_OPTIONS = {
    classes: ["chat-popout", "themed", "theme-light"],
    position: { width: 320 },
  };

  get message() {
    return this.options.message as ChatMessage;
  }
  override get id() {
    return `chat-popout-${this.message.id}`;
  }
  override get title() {
    return this.message.alias;
  }

  override async _renderHTML() {
    return this.message.renderHTML({ canDelete: false });
  }
  override _replaceHTML(row: unknown, content: HTMLElement) {
    content.replaceChildren(h("ol", { class: "plain" }, row as HTMLElement));
  }
  override async _onFirstRender() {
    this.message.apps[this.id] = this;
  }
  override _onClose() {
    Reflect.deleteProperty(this.message.apps, this.id);
  }
}
