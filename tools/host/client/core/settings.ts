import { deepClone, type Data } from "../../common/objects.ts";
import { DataField } from "../data/fields.ts";
import { game, getDocumentClass, storedSettings } from "./globals.ts";
import { Hooks } from "./hooks.ts";
import { isV14, session } from "./session.ts";
import { deprecated, lacks, notImplemented } from "./strict.ts";

export interface SettingConfig {
  name?: string;
  hint?: string;
  scope?: string;
  config?: boolean;
  type?: unknown;
  default?: unknown;
  choices?: unknown;
  requiresReload?: boolean;
  onChange?: (value: unknown, options: Data, userId?: string) => unknown;
}

/** Side by side in frames, two users share one browser's storage, and must not share their choices. */
const storageKey = (id: string) => (window.top === window ? id : `${session.userId}.${id}`);
const stored = (id: string) => storedSettings()?.getSetting(id);

export class ClientSettings {
  settings = new Map<string, SettingConfig & { namespace: string; key: string }>();

  get storage() {
    return {
      get: (scope: string) =>
        scope === "world" ? storedSettings() : notImplemented(`the storage of ${scope} settings`),
    };
  }

  register(namespace: string, key: string, config: SettingConfig) {
    if (!namespace || !key) throw new Error("A setting needs a namespace and a key.");
    const { scope = "client", type } = config;
    if (scope === "user") notImplemented("settings of scope user");
    const initial = config.default ?? (type instanceof DataField ? type.getInitialValue() : null);
    this.settings.set(`${namespace}.${key}`, { ...config, namespace, key, scope, default: initial });
  }

  #config(id: string) {
    if (isV14 && id === "core.rollMode") deprecated("The setting core.rollMode", "core.messageMode");
    const config = this.settings.get(id);
    if (!config) throw new Error(`"${id}" is not a registered game setting`);
    return config;
  }

  get(namespace: string, key: string): unknown {
    const id = `${namespace}.${key}`;
    const { scope, type, default: initial } = this.#config(id);
    const json = scope === "world" ? stored(id)?._source.value : localStorage.getItem(storageKey(id));
    if (typeof json !== "string") return deepClone(initial);
    const value = parse(json);
    if (type instanceof DataField) return type.initialize(value);
    return value !== null && (type === String || type === Number || type === Boolean)
      ? (type as (value: unknown) => unknown)(value)
      : value;
  }

  async set(namespace: string, key: string, given: unknown, options: Data = {}): Promise<unknown> {
    const id = `${namespace}.${key}`;
    const { scope, type, onChange, default: initial } = this.#config(id);
    const value = type instanceof DataField ? type.clean(given ?? initial) : (given ?? initial);
    const fault = type instanceof DataField && type.validate(value);
    if (fault) throw new Error(`${id}: ${fault.message}`);
    const json = JSON.stringify(value);

    if (scope === "world") {
      if (!game.ready) throw new Error("A world setting cannot be set before the game is ready.");
      await (stored(id)?.update({ value: json }, options) ??
        getDocumentClass("Setting").create({ key: id, value: json }, options));
    } else if (localStorage.getItem(storageKey(id)) !== json) {
      localStorage.setItem(storageKey(id), json);
      onChange?.(value, options);
      Hooks.callAll("clientSettingChanged", id, value, options);
    }
    return value;
  }
}
lacks(ClientSettings.prototype, "ClientSettings#", "registerMenu menus sheet");

function parse(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return json;
  }
}
