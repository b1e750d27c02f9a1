import { kindOf } from "../data/kinds.ts";
import { skillName } from "../foundry/starter-skills.ts";
import { inertHTML, listed, signed, t } from "../foundry/words.ts";
import { subjectOfDeclaration } from "../rules/consequence/declaration.ts";
import type { Named } from "../rules/model/actors.ts";
import type { CardStates, CardType } from "../rules/model/card-types.ts";
import type { Card } from "../rules/model/cards.ts";
import type { Declaration } from "../rules/model/consequence.ts";
import { readingOf, type Save } from "../rules/model/save.ts";
import type { SceneEnd } from "../rules/model/scene-end.ts";
import { harmOfThreat, type Threat } from "../rules/model/threat.ts";

export const namesOf = (some: readonly Named[]) => listed(some.map((it) => it.name));

/** The name of the Harm that a success deals. It is stored in English, and shown in each reader's language. */
export const bestedBy = (victor: string) => `Bested by ${victor}`;

export function harmLabel(name: string): string {
  const start = bestedBy("");
  return name.startsWith(start) ? t("FG.Gain.HarmName", { name: name.slice(start.length) }) : name;
}

export const harmTitle = (harm: { level: number; name: string }) =>
  t("FG.Harm.Title", { level: harm.level, name: harmLabel(harm.name) });

export const tickTitle = ({ name, by }: { name: string; by: number }) => `${name} ${signed(by)}`;

export function declarationTitle(declaration: Declaration): string {
  if (declaration.harm) return harmTitle(declaration.harm);
  return (
    subjectOfDeclaration(declaration) ||
    (declaration.tick?.secret === false && tickTitle(declaration.tick)) ||
    (declaration.kind === "complication" ? t("FG.Consequence.AsNarrated") : kindOf(declaration.kind).label)
  );
}

export function threatTitle(threat: Threat): string {
  const harm = harmOfThreat(threat);
  if (!harm) return threat.name;
  if (harm.name === threat.name) return harmTitle(harm);
  return t("FG.Summary.Card", { title: threat.name, status: harmTitle(harm) });
}

export function saveTitle({ skill, table }: Save): string {
  return table?.name ?? (skill && skillName(skill)) ?? t("FG.Save.Save");
}

export const sceneTitle = ({ situations }: Pick<SceneEnd, "situations">) =>
  listed(situations) || t("FG.Scene.Untitled");

const line = (who: string, what: string) => t("FG.Summary.Line", { who, what });

const TITLES: { [Type in CardType]: (state: CardStates[Type]) => string } = {
  save: (save) => line(save.thrower.name, saveTitle(save)),
  consequence({ status, softened, declared }) {
    const declaration = status === "avoided" ? declared : (softened ?? declared);
    return line(namesOf(declaration.targets), declarationTitle(declaration));
  },
  proposal: ({ learner, name, replaces }) =>
    t(replaces ? "FG.Summary.Replacement" : "FG.Summary.Proposal", {
      who: learner.name,
      what: name,
      old: replaces?.name ?? "",
    }),
  clock: ({ holder, name }) => line(holder.name, name),
  scene: sceneTitle,
  news: ({ tidings }) => listed(tidings.map(({ name }) => name)),
  rest: ({ rested }) => line(namesOf(rested), t("FG.Rest.Title")),
};

/** A card's one-line title, for lists. The title never gives away a Result. */
export const cardTitle = <Type extends CardType>(card: { type: Type; state: CardStates[Type] }) =>
  TITLES[card.type](card.state);

export function statusOf(card: Card): string {
  if (card.type !== "save" || card.state.status !== "rolled")
    return t(`FG.Status.${card.type}.${card.state.status}`);
  const { result, outcome } = readingOf(card.state);
  return t("FG.Summary.Rolled", { result: t(`FG.Result.${result}`), outcome: signed(outcome) });
}

/** A message's `content`, for chat export and other modules. */
export function summaryOf(card: Card): string {
  const text = t("FG.Summary.Card", { title: cardTitle(card), status: statusOf(card) });
  return `<p>${inertHTML(text)}</p>`;
}

export const markedSecret = (title: string) => t("FG.Summary.Card", { title, status: t("FG.Fact.Secret") });
