/** Edits of HTML, each as one stretch that is replaced. A tag or an entity is never cut. */
interface Splice {
  from: number;
  to: number;
  insert: string[];
}

const pieces = (html: string): string[] => html.match(/<[^>]*>|&#?\w+;|[^]/gu) ?? [];

function spliceBetween(before: string[], after: string[]): Splice {
  const shortest = Math.min(before.length, after.length);
  let [from, tail] = [0, 0];
  while (from < shortest && before[from] === after[from]) from += 1;
  while (from + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail += 1;
  return { from, to: before.length - tail, insert: after.slice(from, after.length - tail) };
}

/** Keeps all that either wrote, and leaves out all that either deleted. At one place, mine comes first. */
export function merge(base: string, mine: string, theirs: string): string {
  const old = pieces(base);
  const [my, their] = [spliceBetween(old, pieces(mine)), spliceBetween(old, pieces(theirs))];
  const [first, second] = my.from <= their.from ? [my, their] : [their, my];
  return [
    old.slice(0, first.from),
    first.insert,
    old.slice(first.to, second.from),
    second.insert,
    old.slice(Math.max(first.to, second.to)),
  ]
    .flat()
    .join("");
}

const CARET = "\uE000";

/** Replaces what an editable element holds, and leaves the caret beside the same text. */
export function rewrite(element: HTMLElement, html: string) {
  const page = element.ownerDocument;
  const selection = page.getSelection();
  if (page.activeElement !== element || !selection?.rangeCount) return void (element.innerHTML = html);

  selection.getRangeAt(0).insertNode(page.createTextNode(CARET));
  const [before, after] = [pieces(element.innerHTML), pieces(html)];
  const caret = before.indexOf(CARET);
  const { from, to, insert } = spliceBetween(before.toSpliced(caret, 1), after);
  const moved = caret <= from ? caret : from + insert.length + Math.max(0, caret - to);
  element.innerHTML = after.toSpliced(moved, 0, CARET).join("");

  const walker = page.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const text = walker.currentNode as Text;
    const offset = text.data.indexOf(CARET);
    if (offset < 0) continue;
    text.deleteData(offset, 1);
    selection.collapse(text, offset);
  }
}
