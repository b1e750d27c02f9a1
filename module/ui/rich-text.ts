// Rich text that has not reached the server outlasts its editor, its sheet and a reload, and is stored after that.
import { newElement } from "../foundry/dom.ts";
import { notify, reporting } from "../foundry/notices.ts";
import { carryAcrossReloads } from "../foundry/reloads.ts";
import { SYSTEM } from "../foundry/system.ts";
import { t } from "../foundry/words.ts";
import { isOpenEditor } from "./morph.ts";

type Editor = HTMLElement & { name: string; value: string };

interface Unsaved {
  uuid: string;
  path: string;
  text: string;
  /** What was stored, as far as this tab knew. */
  over: string;
}

const unsaved = new Map<string, Unsaved>();

const keyOf = ({ uuid, path }: Unsaved) => `${uuid}#${path}`;

/** The open editors whose text is no longer the one that they were drawn with. */
export const changedEditors = (root: HTMLElement) =>
  [...root.querySelectorAll<Editor>("prose-mirror")].filter(
    (it) => isOpenEditor(it) && it.value !== it.dataset.source,
  );

export const storedText = ({ _source }: { _source: object }, path: string) =>
  String(foundry.utils.getProperty(_source, path) ?? "");

/** Holds what is in an editor, until the function that it returns is called. */
export function holdText(document: { uuid: string; _source: object }, editor: Element): () => void {
  const { name: path, value: text } = editor as Editor;
  const held = { uuid: document.uuid, path, text, over: storedText(document, path) };
  const key = keyOf(held);
  unsaved.set(key, held);
  return () => void (unsaved.get(key) === held && unsaved.delete(key));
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

/** Where someone else has written meanwhile, their text stands, and the user's own paragraphs follow it. */
function merged({ text, over }: Unsaved, stored: string): string {
  if (stored === over) return text;
  const known = new Set([...paragraphsOf(over), ...paragraphsOf(stored)]);
  return (
    stored +
    paragraphsOf(text)
      .filter((it) => !known.has(it))
      .join("")
  );
}

async function store(held: Unsaved): Promise<void> {
  const document = (await foundry.utils.fromUuid(held.uuid)) as Item.Implementation | null;
  if (!document) return;
  const stored = storedText(document, held.path);
  const text = merged(held, stored);
  if (text === stored) return;
  await document.update({ [held.path]: text });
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
  for (const [key, held] of [...unsaved]) if (await reporting(() => store(held))) unsaved.delete(key);
}
