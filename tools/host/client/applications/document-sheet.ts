import { getProperty } from "../../common/objects.ts";
import { h, withHTML } from "../core/dom.ts";
import { asData, expandObject, type Data } from "../../common/objects.ts";
import { OWNERSHIP } from "../../common/permissions.ts";
import { configOf, game, ui } from "../core/globals.ts";
import { unknowns } from "../core/session.ts";
import { mergeObject } from "../core/utils.ts";
import type { Document } from "../documents/document.ts";
import { ApplicationV2, type RenderOptions } from "./application.ts";
import type { FormDataExtended } from "./form-data.ts";

export class DocumentSheetV2 extends ApplicationV2 {
  static override DEFAULT_OPTIONS: Data = {
    id: "{id}",
    classes: ["sheet"],
    tag: "form",
    viewPermission: OWNERSHIP.LIMITED,
    editPermission: OWNERSHIP.OWNER,
    actions: { editImage: () => ui.notifications.warn("not implemented in the host: the editImage action") },
    form: {
      async handler(
        this: DocumentSheetV2,
        event: Event,
        form: HTMLFormElement,
        data: FormDataExtended,
        { updateData, ...options }: Data = {},
      ) {
        if (this.isEditable)
          await this._processSubmitData(
            event,
            form,
            this._prepareSubmitData(event, form, data, asData(updateData)),
            options,
          );
      },
    },
  };

  override _initializeApplicationOptions(given: Data) {
    const uniqueId = `${this.constructor.name}-${(given.document as Document).uuid.replaceAll(".", "-")}`;
    return { ...super._initializeApplicationOptions(given), uniqueId };
  }

  get document() {
    return this.options.document as Document;
  }
  get isVisible() {
    return this.document.testUserPermission(game.user, Number(this.options.viewPermission));
  }
  get isEditable() {
    return (
      !this.document.pack && this.document.testUserPermission(game.user, Number(this.options.editPermission))
    );
  }

  override get title() {
    const { documentName, type, name } = this.document;
    const label = configOf(documentName).typeLabels[type];
    return `${label && game.i18n.has(label) ? game.i18n.localize(label) : documentName}: ${name}`;
  }

  override _canRender() {
    if (this.isVisible) return undefined;
    ui.notifications.warn(`You do not have permission to view this ${this.document.documentName} sheet.`);
    return false;
  }

  override _configureRenderOptions(options: RenderOptions) {
    super._configureRenderOptions(options);
    if ("name" in asData(options.renderData)) options.window = { title: this.title, ...options.window };
  }

  override async _prepareContext(options: RenderOptions): Promise<Data> {
    const { document, isEditable: editable, id: rootId } = this;
    return {
      ...(await super._prepareContext(options)),
      document,
      source: document._source,
      fields: document.schema.fields,
      editable,
      user: game.user,
      rootId,
    };
  }

  override async _onFirstRender(context: Data, options: RenderOptions) {
    await super._onFirstRender(context, options);
    this.document.apps[this.id] = this;
  }

  override async _onRender(context: Data, options: RenderOptions) {
    await super._onRender(context, options);
    if (!this.isEditable) this._toggleDisabled(true);
  }

  override _onClose(options: Data) {
    super._onClose(options);
    Reflect.deleteProperty(this.document.apps, this.id);
  }

  override _onChangeForm(config: Parameters<ApplicationV2["_onChangeForm"]>[0], event: Event) {
    if ((event.target as Element).localName === "secret-block") this._onRevealSecret(event);
    else super._onChangeForm(config, event);
  }

  _onRevealSecret({ target }: Event) {
    const block = target as Element;
    const path = block.closest("prose-mirror")?.getAttribute("name");
    if (!path) return;
    const stored = withHTML(h("div"), String(getProperty(this.document, path)));
    stored.querySelector(`section[id="${block.querySelector("section")?.id}"]`)?.classList.toggle("revealed");
    void this.document.update({ [path]: stored.innerHTML });
  }

  _toggleDisabled(disabled: boolean) {
    const spared = unknowns.readOnlyButtons === "enabled" ? ".window-header, button" : ".window-header";
    // A journal and its pages are not forms here.
    for (const control of this.form?.elements ?? this.element.querySelectorAll("button"))
      if (!control.closest(spared)) Object.assign(control, { disabled });
  }

  _processFormData(_event: Event, _form: HTMLFormElement, data: FormDataExtended): Data {
    return expandObject(data.object);
  }

  _prepareSubmitData(
    event: Event,
    form: HTMLFormElement,
    data: FormDataExtended,
    updateData: Data = {},
  ): Data {
    const changes = mergeObject(this._processFormData(event, form, data), updateData);
    this.document.updateSource(changes, { dryRun: true });
    return changes;
  }

  async _processSubmitData(_event: Event, _form: HTMLFormElement, changes: Data, options: Data = {}) {
    await this.document.update(changes, options);
  }
}

export class ItemSheetV2 extends DocumentSheetV2 {
  static override DEFAULT_OPTIONS = { position: { width: 480 } };

  get item() {
    return this.document;
  }
  get actor() {
    return this.document.parent;
  }
}
