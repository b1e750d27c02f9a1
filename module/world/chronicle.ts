// The chronicle is an ordinary journal. Its pages are only ever added to, or have a line struck, so a GM's edits stay.
import { newElement } from "../foundry/dom.ts";
import { SYSTEM } from "../foundry/system.ts";
import { dateOf, inertHTML, t } from "../foundry/words.ts";
import type { PageEdit } from "../rules/chronicle/telling.ts";
import { ensure } from "../rules/refusal.ts";
import { visible } from "../rules/text/typography.ts";

const CHRONICLE_ID = "fgChronicle00000";

/** How many ids of its latest edits a page stores, so that an edit is idempotent. */
const EDITS_REMEMBERED = 20;

export const chronicle = () => game.journal.get(CHRONICLE_ID) ?? null;

export const latestPage = () =>
  chronicle()
    ?.pages.contents.sort((a, b) => a.sort - b.sort)
    .at(-1);

/** Whether this tab has the page open in an editor, whose save would overwrite the edit. */
export const isInEditor = ({ page }: PageEdit) =>
  Object.values(chronicle()?.pages.get(page)?.apps ?? {}).some(
    (app) => app instanceof foundry.applications.api.DocumentSheetV2 && app.hasFrame && app.rendered,
  );

function edited(innerHTML: string, { add, strike }: PageEdit): string {
  const page = newElement("template", { innerHTML });
  for (const text of strike) {
    const line = [...page.content.querySelectorAll("li")].findLast(
      (it) => visible(it.textContent ?? "") === visible(text),
    );
    const list = line?.parentElement;
    line?.remove();
    if (list?.children.length !== 0) continue;
    if (list.previousElementSibling?.matches("h2")) list.previousElementSibling.remove();
    list.remove();
  }
  const sections = add.map(
    ({ heading, lines }) =>
      `<h2>${inertHTML(heading)}</h2><ul>${lines.map((line) => `<li><p>${inertHTML(line)}</p></li>`).join("")}</ul>`,
  );
  return (strike.length ? page.innerHTML : innerHTML) + sections.join("");
}

/** Applies an edit, unless its page already lists its id. A deleted journal or page is created again. */
export async function editPage(edit: PageEdit): Promise<void> {
  const page = chronicle()?.pages.get(edit.page);
  const made = page?.getFlag(SYSTEM, "edits") ?? [];
  if (made.includes(edit.id) || (!page && !edit.add.length)) return;
  const data = {
    text: { content: edited(page?.text.content ?? "", edit) },
    flags: { [SYSTEM]: { edits: [...made, edit.id].slice(-EDITS_REMEMBERED) } },
  };
  if (page) return ensure(await page.update(data), "writeFailed");

  const ownership = { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER };
  const journal =
    chronicle() ??
    (await JournalEntry.implementation.create(
      { _id: CHRONICLE_ID, name: t("FG.Chronicle.Title"), ownership },
      { keepId: true },
    ));
  ensure(journal, "writeFailed");
  const name = t("FG.Chronicle.Page", { number: journal.pages.size + 1, date: dateOf(Date.now()) });
  const sort = (latestPage()?.sort ?? 0) + CONST.SORT_INTEGER_DENSITY;
  const created = await journal.createEmbeddedDocuments(
    "JournalEntryPage",
    [{ ...data, _id: edit.page, type: "text", name, sort }],
    { keepId: true },
  );
  ensure(created?.length, "writeFailed");
}
