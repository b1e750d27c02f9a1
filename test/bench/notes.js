import { setTimeout as sleep } from "node:timers/promises";
import { openTable, settled } from "../play/support/table.js";
import { fileText, make } from "../rules/written.js";
import { closeAll, ratio, sample } from "./measuring.js";
import { watchWork, workOf } from "./work.js";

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

/** What ten keys cost the GM's page while they are typed, and then in the pause after them, when the notes are read. */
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
    await sleep(2000);
    const start = await workOf(work);
    await field.pressSequentially("Loose sand", { delay: 80 });
    const typed = await workOf(work);
    await sleep(2500);
    return { time: 1000 * (typed - start), pause: { time: 1000 * ((await workOf(work)) - typed) } };
  };
  const { short, long } = await sample(
    { short: typingIn(10), long: typingIn(100) },
    { rounds: 5, warmUp: 1 },
  );
  await closeAll(table);
  const pauses = (samples) => samples.map(({ pause }) => pause);
  return [
    ratio("Typing ten keys in notes, 118 KB / 12 KB", 10, long, short),
    ratio("The preview after that typing, 118 KB / 12 KB", 10, pauses(long), pauses(short)),
  ];
}
