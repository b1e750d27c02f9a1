// Keeps rich text that has not reached the server when its editor or sheet closes, and stores it after the next reload.
import { ensureWritten } from "../commands/item-edits.ts";
import { newElement, plainText } from "../foundry/dom.ts";
import { notify, reporting } from "../foundry/notices.ts";
import { carryAcrossReloads } from "../foundry/reloads.ts";
import { SYSTEM } from "../foundry/system.ts";
import { t } from "../foundry/words.ts";
import { forgetDraftOwner } from "./drafts.ts";
import { isOpenEditor } from "./morph.ts";

type Editor = HTMLElement & { name: string; value: string };

interface Unsaved {
  uuid: string;
  path: string;
  text: string;
  /** The stored text that the edit would replace, as this tab last saw it. */
  over: string;
}

const unsaved = new Map<string, Unsaved>();

const keyOf = ({ uuid, path }: Unsaved) => `${uuid}#${path}`;

/** The open editors whose text differs from the text that they were rendered with. */
export const changedEditors = (root: HTMLElement) =>
  [...root.querySelectorAll<Editor>("prose-mirror")].filter(
    (it) => isOpenEditor(it) && it.value !== it.dataset.source,
  );

export const storedText = ({ _source }: { _source: object }, path: string) =>
  String(foundry.utils.getProperty(_source, path) ?? "");

/** Keeps an editor's text as unsaved. Call the returned function once the text has been stored. */
export function holdText(document: { uuid: string; _source: object }, editor: Element): () => void {
  const { name: path, value: text } = editor as Editor;
  const held = { uuid: document.uuid, path, text, over: storedText(document, path) };
  const key = keyOf(held);
  unsaved.set(key, held);
  return () => {
    if (unsaved.get(key) === held) unsaved.delete(key);
  };
}

function holdOpenEditors(): void {
  for (const app of foundry.applications.instances.values()) {
    if (!(app instanceof foundry.applications.api.DocumentSheetV2) || !app.element?.matches(`.${SYSTEM}`))
      continue;
    for (const editor of changedEditors(app.element)) holdText(app.document, editor);
  }
}

const paragraphsOf = (innerHTML: string) =>
  [...newElement("template", { innerHTML }).content.children].map((it) => it.outerHTML);

/** If someone else has changed the text meanwhile, their version is kept and the user's new paragraphs are appended. */
function merged({ text, over }: Unsaved, stored: string): string {
  if (stored === over) return text;
  const known = new Set([...paragraphsOf(over), ...paragraphsOf(stored)]);
  const added = paragraphsOf(text).filter((it) => !known.has(it));
  return stored + added.join("");
}

async function store(held: Unsaved): Promise<void> {
  const document = (await foundry.utils.fromUuid(held.uuid)) as Item.Implementation | null;
  if (!document) return forgetDraftOwner({ key: held.uuid, document: held.uuid }, [plainText(held.text)]);
  const stored = storedText(document, held.path);
  const text = merged(held, stored);
  if (text === stored) return;
  await ensureWritten(document.update({ [held.path]: text }));
  notify(
    "info",
    t(stored === held.over ? "FG.Notice.TextStored" : "FG.Notice.TextAppended", { name: document.name }),
  );
}

export async function storeUnsavedText(): Promise<void> {
  const before = carryAcrossReloads("text", () => {
    holdOpenEditors();
    return [...unsaved.values()];
  });
  for (const held of before ?? []) unsaved.set(keyOf(held), held);
  for (const [key, held] of [...unsaved]) {
    const isStored = await reporting(() => store(held));
    if (isStored) unsaved.delete(key);
  }
}
