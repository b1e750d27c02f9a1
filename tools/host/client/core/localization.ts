import { asData, expandObject, getProperty, type Data } from "../../common/objects.ts";
import { game } from "./globals.ts";
import { mergeObject } from "./utils.ts";

const CORE = {
  Cancel: "Cancel",
  Close: "Close",
  Confirm: "Confirm",
  Delete: "Delete",
  Name: "Name",
  No: "No",
  Yes: "Yes",
  APPLICATION: { ACTIONS: { Attach: "Attach", Detach: "Detach" } },
  CHAT: {
    RollPublic: "Public Roll",
    RollPrivate: "Private GM Roll",
    RollBlind: "Blind GM Roll",
    RollSelf: "Self Roll",
  },
};

export class Localization {
  lang = "en";
  translations: Data = {};
  _fallback: Data = {};

  async initialize() {
    this.lang = String(game.settings.get("core", "language"));
    document.documentElement.lang = this.lang;
    this.translations = await load(this.lang);
    if (this.lang !== "en") this._fallback = await load("en");
  }

  has(key: string, fallback = true): boolean {
    return [this.translations, fallback && this._fallback].some(
      (words) => typeof getProperty(words, key) === "string",
    );
  }

  localize(key: string): string {
    const text = [this.translations, this._fallback]
      .map((words) => getProperty(words, key))
      .find((found) => typeof found === "string");
    return text ?? key;
  }

  /** Escapes nothing, and writes "undefined" for a value that was not given. */
  format(key: string, data: Data = {}): string {
    return this.localize(key).replace(/{([^}]+)}/g, (_, name: string) => String(data[name]));
  }

  getListFormatter({ style = "long", type = "conjunction" }: Intl.ListFormatOptions = {}) {
    return new Intl.ListFormat(this.lang, { style, type });
  }
}

/** The system and the modules, each with the path of its files. */
export function packages() {
  const modules = game.modules.map((manifest) => ({ manifest, root: `modules/${manifest.id}` }));
  return [{ manifest: game.system, root: `systems/${game.system.id}` }, ...modules];
}

async function load(lang: string): Promise<Data> {
  const words: Data = lang === "en" ? structuredClone(CORE) : {};
  for (const { manifest, root } of packages()) {
    for (const language of manifest.languages ?? []) {
      if (language.lang !== lang) continue;
      const response = await fetch(`${root}/${language.path}`);
      if (response.ok) mergeObject(words, expandObject(asData(await response.json())));
      else console.error(`Cannot load the language file ${root}/${language.path}.`);
    }
  }
  return words;
}
