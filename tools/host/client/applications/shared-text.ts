import { randomID } from "../../common/objects.ts";
import type { TextRequest, TextState } from "../../common/protocol.ts";
import { socket } from "../core/socket.ts";
import { merge } from "./splice.ts";

/** One editor's part in a text that several write at once. The server puts their edits in order. */
export class SharedText {
  #editor = randomID();
  #key: string;
  /** The server's text, as last heard. */
  #base: string;
  #version: number | undefined;
  #mine: string;
  #sent: string | undefined;
  /** Missing once the editor has closed. */
  #show: ((html: string) => void) | undefined;

  constructor(key: string, html: string, show: (html: string) => void) {
    this.#key = key;
    this.#base = this.#mine = html;
    this.#show = show;
    socket.on("editedText", this.#hear).on("connect", this.#join);
    this.#join();
  }

  edit(html: string) {
    this.#mine = html;
    this.#send();
  }

  /** What has been typed still reaches the others. */
  close() {
    this.#show = undefined;
    this.#send();
  }

  #emit(action: TextRequest["action"], html: string) {
    const request: TextRequest = {
      action,
      key: this.#key,
      editor: this.#editor,
      html,
      version: this.#version ?? 0,
    };
    socket.emit("editText", request);
  }

  #join = () => {
    this.#version = undefined;
    this.#emit("join", this.#base);
  };

  #hear = ({ html, version, by, editors }: TextState) => {
    if (!editors.includes(this.#editor) || version === this.#version) return;
    if (html !== this.#base && !(by === this.#editor && html === this.#sent)) {
      this.#mine = merge(this.#base, this.#mine, html);
      this.#show?.(this.#mine);
    }
    [this.#base, this.#version, this.#sent] = [html, version, undefined];
    this.#send();
  };

  #send() {
    if (this.#version === undefined || this.#sent !== undefined) return;
    if (this.#mine !== this.#base) this.#emit("edit", (this.#sent = this.#mine));
    else if (!this.#show) {
      socket.off("editedText", this.#hear).off("connect", this.#join);
      this.#emit("leave", "");
    }
  }
}
