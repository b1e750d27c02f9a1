// Release 0.2 kept finished sentences in the setting `chronicled` until it had edited them into a page. The migration to
// format 3 makes entries of those that it had not.
import type { Chronicled, Entering } from "../../chronicle/pages.ts";
import { derivedId } from "../../rules/basics/derived-id.ts";

export type Chronicled02 = Chronicled & {
  open: string[];
  kept: {
    id: string;
    time: number;
    sentences: { text: string }[];
    ends?: { heading: string; rest: boolean };
  }[];
  due: { id: string; page: string; add: { heading: string; lines: string[] }[] }[];
};

const plain = (id: string, time: number, texts: readonly string[]): Entering[] =>
  texts.length
    ? [{ id, time, entry: { time, tells: texts.map((what) => ({ says: "plain", who: [], what })) } }]
    : [];

function ending(id: string, time: number, heading: string, isRest: boolean): Entering {
  return {
    id,
    time,
    entry: {
      time,
      tells: [],
      ends: { isRest, situations: [heading], place: "", cast: [], summary: "", present: [] },
    },
  };
}

/** `isMade` says whether an edit had reached its page. */
export function untoldBy02(
  { since, kept, due }: Chronicled02,
  isMade: (edit: Chronicled02["due"][number]) => boolean,
): Entering[] {
  const sections = due
    .filter((edit) => !isMade(edit))
    .flatMap(({ id, add }) => add.map((it, index) => ({ ...it, id: derivedId(id, String(index)) })));
  return [
    ...sections.flatMap(({ id, heading, lines }, index) => {
      const time = since - sections.length + index;
      return [
        ...lines.flatMap((text, nth) =>
          plain(derivedId(id, String(nth)), time + nth / (lines.length + 1), [text]),
        ),
        ending(id, time + lines.length / (lines.length + 1), heading, false),
      ];
    }),
    ...kept.flatMap(({ id, time, sentences, ends }) =>
      ends
        ? ending(id, time, ends.heading, ends.rest)
        : plain(
            id,
            time,
            sentences.map(({ text }) => text),
          ),
    ),
  ];
}
