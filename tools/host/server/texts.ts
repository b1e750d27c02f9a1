import type { TextRequest, TextState } from "../common/protocol.ts";

interface Text<Page> extends Omit<TextState, "editors"> {
  editors: Map<string, Page>;
}

/** The texts that are being written together. Each lasts while an editor has it open, and is never stored. */
export class Texts<Page> {
  #texts = new Map<string, Text<Page>>();

  /** Answers with what to tell, and whom. An edit of an old version is passed over: its editor merges and tries again. */
  take(page: Page, { action, key, editor, html, version }: TextRequest): [TextState, Page[]] | undefined {
    const text: Text<Page> = this.#texts.get(key) ?? { key, html, version: 0, by: "", editors: new Map() };
    if (action === "leave") return void this.#remove(text, editor);
    if (action === "join") {
      text.editors.set(editor, page);
      this.#texts.set(key, text);
    } else if (text.editors.has(editor) && version === text.version)
      Object.assign(text, { html, version: version + 1, by: editor });
    else return undefined;
    return [{ ...text, editors: [...text.editors.keys()] }, [...text.editors.values()]];
  }

  forget(gone: Page) {
    for (const text of this.#texts.values())
      for (const [editor, page] of text.editors) if (page === gone) this.#remove(text, editor);
  }

  #remove({ key, editors }: Text<Page>, editor: string) {
    editors.delete(editor);
    if (!editors.size) this.#texts.delete(key);
  }
}
