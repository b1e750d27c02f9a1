import { kindOf } from "../data/kinds.ts";
import { inertHTML, listed, signed, t } from "../foundry/words.ts";
import type { Named } from "../rules/actors.ts";
import type { Card } from "../rules/cards.ts";
import { subjectOfDeclaration } from "../rules/consequence/declaration.ts";
import type { Declaration } from "../rules/consequence/state.ts";
import { readingOf, type Save } from "../rules/save/state.ts";
import type { SceneEnd } from "../rules/scene/state.ts";
import { harmOfThreat, type Threat } from "../rules/threats/state.ts";

export const namesOf = (some: readonly Named[]) => listed(some.map((it) => it.name));

export const harmTitle = (harm: { level: number; name: string }) =>
  t("FG.Harm.Title", { level: harm.level, name: harm.name });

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
  return !harm
    ? threat.name
    : harm.name === threat.name
      ? harmTitle(harm)
      : t("FG.Summary.Card", { title: threat.name, status: harmTitle(harm) });
}

export function saveTitle({ skill, table }: Save): string {
  return table?.name ?? skill?.name ?? t("FG.Save.Save");
}

export const sceneTitle = ({ situations }: Pick<SceneEnd, "situations">) =>
  listed(situations) || t("FG.Scene.Untitled");

/** One line about a card, for lists. It tells nothing of a Result. */
export function cardTitle(card: Card): string {
  if (card.type === "save")
    return t("FG.Summary.Line", { who: card.state.thrower.name, what: saveTitle(card.state) });
  if (card.type === "proposal")
    return t(card.state.replaces ? "FG.Summary.Replacement" : "FG.Summary.Proposal", {
      who: card.state.learner.name,
      what: card.state.name,
      old: card.state.replaces?.name ?? "",
    });
  if (card.type === "scene") return sceneTitle(card.state);
  if (card.type === "rest")
    return t("FG.Summary.Line", { who: namesOf(card.state.rested), what: t("FG.Rest.Title") });
  if (card.type === "clock")
    return t("FG.Summary.Line", { who: card.state.holder.name, what: card.state.name });
  const { status, softened, declared } = card.state;
  const declaration = status === "avoided" ? declared : (softened ?? declared);
  return t("FG.Summary.Line", { who: namesOf(declaration.targets), what: declarationTitle(declaration) });
}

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
