import { notify } from "../foundry/notices.ts";
import { SYSTEM } from "../foundry/system.ts";
import { render } from "../foundry/templates.ts";
import { actorsOnScene } from "../foundry/tokens.ts";
import { listed, plural, t } from "../foundry/words.ts";
import { ensure } from "../rules/refusal.ts";
import { gritOf, isInPlay } from "../table/holders.ts";
import { send } from "../table/relay.ts";
import { worldFor } from "../table/world.ts";

async function confirm(title: string, question: string, lines: string[]): Promise<boolean> {
  const content = await render("apps/confirm", { question, lines });
  const answer = await foundry.applications.api.DialogV2.confirm({
    classes: [SYSTEM, "fg-confirm"],
    window: { title },
    content,
    yes: { label: title },
    no: { label: "FG.Cancel" },
  });
  return answer === true;
}

/** C5: says how much Grit will go before it does. */
export async function askLongRest(characters: readonly Actor.Implementation[]): Promise<void> {
  ensure(characters.length, "noCharacter");
  const losing = characters.filter(gritOf);
  const lines = losing.map((actor) => t("FG.Rest.Loses", { name: actor.name, grit: gritOf(actor) }));
  if (lines.length && !(await confirm("FG.Rest.Title", t("FG.Rest.Question"), lines))) return;
  await send({ action: "longRest", actors: characters.map((actor) => actor.uuid) });
  notify(
    "info",
    plural("FG.Rest.Done", characters.length, { names: listed(characters.map((actor) => actor.name)) }),
  );
}

/** A situation that is not in play is being prepared for a later scene, and keeps its Facts. */
export async function askEndScene(): Promise<void> {
  const world = worldFor();
  const actors = [...new Set([...game.actors, ...actorsOnScene()])].filter(
    (it) => it.type !== "situation" || isInPlay(it),
  );
  const passing = actors
    .flatMap((actor) => world.holder(actor.uuid) ?? [])
    .flatMap((holder) =>
      holder.items.filter((it) => it.type === "fact" && !it.lasting).map((fact) => ({ holder, fact })),
    );
  if (!passing.length) return void notify("info", t("FG.Scene.NothingPassing"));
  const lines = passing.map(({ holder, fact }) =>
    t("FG.Summary.Line", { who: holder.name, what: fact.name }),
  );
  if (!(await confirm("FG.Scene.End", plural("FG.Scene.Question", lines.length), lines))) return;
  await send({
    action: "endScene",
    facts: passing.map(({ holder, fact }) => ({ actor: holder.uuid, item: fact.id })),
  });
}
