import { isAway, isInPlay, party } from "../documents/actors.ts";
import { faceOf } from "../documents/faces.ts";
import { namesOf } from "../documents/titles.ts";
import { actorAt } from "../foundry/system.ts";
import { actorsOnScene, selectedActors, targetedActors } from "../foundry/tokens.ts";
import { t } from "../foundry/words.ts";
import type { Named } from "../rules/actors.ts";

/** The actors that the GM is pointing at: the targeted tokens, or else the selected ones. */
function pointedAt(): string[] {
  const targeted = targetedActors();
  return (targeted.length ? targeted : selectedActors()).map((actor) => actor.uuid);
}

/** Whom a GM's form starts with: those pointed at, or the only character there is. */
export function likelyActors(): string[] {
  const pointed = pointedAt();
  return pointed.length || party().length !== 1 ? pointed : party().map((actor) => actor.uuid);
}

/** Everyone that a GM's form can name. Tokens that share a name are numbered. */
export function castList(chosen: readonly string[]) {
  const inParty = new Set<Actor.Implementation>(party());
  const onScene = actorsOnScene();
  const isLeftOut = (actor: Actor.Implementation) => isAway(actor) && !chosen.includes(actor.uuid);
  const shownAsToken = new Set(onScene.filter((actor) => actor.isToken).map((actor) => actor.id));
  const inWorld = game.actors.filter(
    (it) => chosen.includes(it.uuid) || (it.type === "situation" ? isInPlay(it) : !shownAsToken.has(it.id)),
  );
  const counts = new Map<string, number>();
  const elsewhere = chosen.flatMap((uuid) => actorAt(uuid) ?? []);
  const rows = [...new Set([...inParty, ...onScene, ...inWorld, ...elsewhere])]
    .filter((actor) => !isLeftOut(actor))
    .map((actor) => {
      const { name } = faceOf(actor);
      const number = (counts.get(name) ?? 0) + 1;
      counts.set(name, number);
      const checked = chosen.includes(actor.uuid);
      const label = number > 1 ? t("FG.Numbered", { name, number }) : name;
      return {
        uuid: actor.uuid,
        type: actor.type,
        img: actor.img,
        label,
        checked,
        near: checked || inParty.has(actor),
      };
    });
  return { near: rows.filter((row) => row.near), others: rows.filter((row) => !row.near), all: rows };
}

export function tickEveryone(_event: Event, { parentElement }: HTMLElement): void {
  for (const box of parentElement?.querySelectorAll<HTMLInputElement>("input:not(:checked)") ?? [])
    box.click();
}

/** The choices of whom a thrower faces. Several who are faced together are one choice. */
export function foeChoices(faced: readonly Named[], offered: readonly Named[]) {
  const valueOf = (foes: readonly Named[]) => foes.map(({ uuid }) => uuid).join(" ");
  const choices = new Map(
    [...offered.map((foe) => [foe]), faced].map((foes) => [valueOf(foes), namesOf(foes)]),
  );
  return [...choices]
    .filter(([value]) => value)
    .map(([value, label]) => ({ value, label, selected: value === valueOf(faced) }));
}
