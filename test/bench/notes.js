import { openTable, settled } from "../play/support/table.js";
import { fileText, make } from "../rules/written.js";
import { closeAll, ratio, sample } from "./measuring.js";
import { busyDuring, watchWork } from "./work.js";

const EXAMPLE = fileText("assets/example-notes.md");

/** Times the reading of a text in Node, up to the documents that it would make. */
const reading = (text) => async () => {
  const start = performance.now();
  make(text);
  return { time: performance.now() - start };
};

/** This many copies of the example notes, each with names of its own. */
export const copiesOfNotes = (copies) =>
  Array.from({ length: copies }, (_, index) => EXAMPLE.replace(/^(#+ \w+: )/gm, `$1No${index} `)).join(
    "\n\n",
  );

export const readingNotes = (copies) => reading(copiesOfNotes(copies));

export const readingQuotation = (kilobytes) =>
  reading(
    `## Foe: Holt\nNotes:\n${"> He served at the ford, and *remembers* it well.\n".repeat(20 * kilobytes)}`,
  );

export const readingSpaces = (count) => reading(`## Foe: Holt\n- Veteran${" ".repeat(count)}of the Ford`);

/** What ten keys cost the GM's page, with the reading that follows the pause after them. */
export async function typingNotes(browser) {
  const table = await openTable(browser, { drawn: true, generation: 14 });
  const gm = await table.join("Gamemaster");
  await settled(gm);
  await (await gm.card("Welcome")).click("Paste notes");
  const field = gm.window("fg-notes-window").field("Your notes");
  const work = await watchWork(gm);
  const typingIn = (copies) => async () => {
    await field.evaluate((it, value) => {
      it.value = value;
      it.dispatchEvent(new Event("input", { bubbles: true }));
    }, copiesOfNotes(copies));
    return busyDuring(work, () => field.pressSequentially("Loose sand", { delay: 80 }));
  };
  const { short, long } = await sample(
    { short: typingIn(10), long: typingIn(100) },
    { rounds: 7, warmUp: 2 },
  );
  await closeAll(table);
  return [ratio("Typing ten keys in notes, 110 KB / 11 KB", 10, long, short)];
}
