import { asData, type Data } from "../../common/objects.ts";
import type { FormDataExtended } from "../applications/form-data.ts";
import { h } from "../core/dom.ts";
import { game } from "../core/globals.ts";
import { packages } from "../core/localization.ts";
import { session } from "../core/session.ts";
import type { SettingConfig } from "../core/settings.ts";
import { debouncedReload } from "../core/utils.ts";
import { BooleanField, choicesOf, DataField, NumberField } from "../data/fields.ts";
import { currentMode, MODE, MODE_KEY } from "../documents/message-modes.ts";
import { showMode } from "./chat-input.ts";
import { Panel } from "./panel.ts";
import { AbstractSidebarTab } from "./sidebar-tab.ts";

const theme = () =>
  asData(asData(game.settings.get("core", "uiConfig")).colorScheme).applications === "light"
    ? "light"
    : "dark";

function applyTheme() {
  document.body.classList.remove("theme-dark", "theme-light");
  document.body.classList.add(`theme-${theme()}`);
}

export function registerCoreSettings() {
  const languages = packages()
    .flatMap(({ manifest }) => manifest.languages ?? [])
    .map(({ lang, name }) => [lang, name ?? lang]);
  const choices = { en: "English", ...Object.fromEntries(languages) };
  game.settings.register("core", "language", {
    name: "Language",
    config: true,
    type: String,
    default: "en",
    choices,
    requiresReload: true,
  });
  game.settings.register("core", MODE_KEY, {
    type: String,
    default: MODE.public,
    onChange: () => showMode(currentMode()),
  });
  game.settings.register("core", "uiConfig", {
    default: { colorScheme: { applications: "dark", interface: "dark" } },
    onChange: applyTheme,
  });
  game.settings.register("core", "permissions", { scope: "world", default: {} });
  game.settings.register("core", "combatTrackerConfig", {
    scope: "world",
    default: { resource: "", skipDefeated: false },
  });
  applyTheme();
}

function control(name: string, { type, choices: given }: SettingConfig, value: unknown) {
  const choices = choicesOf(given ?? (type instanceof DataField ? type.choices : undefined));
  const numeric = type === Number || type instanceof NumberField;
  const common = { name, id: `settings-config-${name}` };
  if (choices) {
    const options = Object.entries(choices).map(([key, label]) =>
      h("option", { value: key, selected: key === String(value) }, game.i18n.localize(String(label))),
    );
    return h("select", { ...common, "data-dtype": numeric && "Number" }, ...options);
  }
  if (type === Boolean || type instanceof BooleanField)
    return h("input", { ...common, type: "checkbox", checked: Boolean(value) });
  return h("input", { ...common, type: numeric ? "number" : "text", value: String(value ?? "") });
}

async function save(_event: Event, _form: HTMLFormElement, { object }: FormDataExtended) {
  let reload = false;
  for (const [id, { namespace, key, requiresReload }] of game.settings.settings) {
    if (!(id in object) || object[id] === game.settings.get(namespace, key)) continue;
    await game.settings.set(namespace, key, object[id]);
    reload ||= Boolean(requiresReload);
  }
  if (reload) debouncedReload();
}

class SettingsConfig extends Panel {
  static override DEFAULT_OPTIONS: Data = {
    id: "settings-config",
    tag: "form",
    window: { frame: true, positioned: true, title: "Game Settings", contentClasses: ["standard-form"] },
    position: { width: 560 },
    form: { handler: save, closeOnSubmit: true },
  };

  draw() {
    const offered = [...game.settings.settings].filter(
      ([, { config, scope }]) => config && (scope !== "world" || game.user.can("SETTINGS_MODIFY")),
    );
    const rows = offered.map(([id, setting]) => {
      const field = setting.type instanceof DataField ? setting.type : undefined;
      const input = control(id, setting, game.settings.get(setting.namespace, setting.key));
      const hint = game.i18n.localize(setting.hint ?? field?.hint ?? "");
      const label = h("label", { for: input.id }, game.i18n.localize(setting.name ?? field?.label ?? id));
      return h("div", { class: "form-group" }, label, input, hint && h("p", { class: "hint" }, hint));
    });
    return [...rows, h("div", { class: "form-footer" }, h("button", { type: "submit" }, "Save Changes"))];
  }
}

export class Settings extends AbstractSidebarTab {
  static override DEFAULT_OPTIONS = { id: "settings" };
  #config = new SettingsConfig();

  draw() {
    const switchTheme = () => {
      const other = theme() === "dark" ? "light" : "dark";
      return game.settings.set("core", "uiConfig", {
        colorScheme: { applications: other, interface: other },
      });
    };
    return [
      h("h2", {}, `${game.system.title ?? game.system.id} ${game.system.version ?? ""}`),
      h("p", { class: "hint" }, `Running on a stand-in for Foundry ${session.generation}.`),
      h(
        "button",
        { type: "button", "data-app": "configure", onclick: () => this.#config.render({ force: true }) },
        "Configure Settings",
      ),
      h("button", { type: "button", onclick: switchTheme }, "Switch Light and Dark"),
      h("a", { class: "button", href: "./", target: "_top" }, "Leave the Table"),
    ];
  }
}
