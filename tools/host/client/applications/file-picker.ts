import { asData, escapeHTML } from "../../common/objects.ts";
import { game } from "../core/globals.ts";
import { DialogV2 } from "./dialog.ts";

interface PickerOptions {
  current?: string;
  callback?: (path: string, picker: FilePicker) => unknown;
}

/** The host has no files to browse, so this only asks for a path. */
export class FilePicker {
  options: PickerOptions;

  constructor(options: PickerOptions = {}) {
    this.options = options;
  }

  static get implementation() {
    return FilePicker;
  }

  /** Resolves without waiting for a choice, and opens nothing for a user who may not browse files. */
  async browse() {
    if (game.user.can("FILES_BROWSE")) void this.#ask();
    return this;
  }

  async #ask() {
    const { current = "", callback } = this.options;
    const answer = await DialogV2.input({
      window: { title: "File Browser" },
      content: `<label class="form-group">Path <input type="text" name="file" value="${escapeHTML(current)}"></label>`,
      ok: { label: "Select File" },
    });
    const { file } = asData(answer);
    if (file) callback?.(String(file), this);
  }
}
