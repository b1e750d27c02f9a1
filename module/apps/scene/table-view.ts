// What the Table shows to one user.
import { knownFoes } from "../../api/foes.ts";
import { faceOf } from "../../documents/faces.ts";
import { harmTitle, threatTitle } from "../../documents/titles.ts";
import { actorAt } from "../../foundry/system.ts";
import { signed, t } from "../../foundry/words.ts";
import {
  type Invocable,
  isOut,
  isSecret,
  isSituationInPlay,
  itemsOfType,
  partyAmong,
  type PlainActor,
  type PlainItem,
} from "../../rules/actors.ts";
import { type Card, isFreshFailure, saveOn } from "../../rules/cards.ts";
import { onThrowers } from "../../rules/consequence/following.ts";
import type { Foreseen } from "../../rules/foresight.ts";
import { keyOf, markOf } from "../../rules/save/entries.ts";
import type { Save } from "../../rules/save/state.ts";
import { marksOfPlay } from "../../rules/scene/prepared.ts";
import type { Snapshot } from "../../rules/snapshot.ts";
import { actorsAwaited, awaitingSender } from "../../rules/waiting.ts";
import { answerButtons, rollButtons, voteButtons } from "../answers.ts";
import type { Button } from "../buttons.ts";
import { clocksOf } from "../clocks.ts";
import { stakesButton } from "../threats.ts";
import { waitingForAnyone, waitingList } from "../waiting.ts";
import { sessionAtHand } from "./marking.ts";

/** A Fact or a Harm. While a Save is open it is a button, which shows how it is marked there. */
function chipOf(holder: PlainActor, item: Invocable, save: Save | null | undefined) {
  const entry = save?.entries.find(({ key }) => key === keyOf(holder.uuid, item));
  return {
    ...item,
    at: `${holder.uuid} ${item.id}`,
    label: item.type === "harm" ? harmTitle(item) : item.name,
    isHarm: item.type === "harm",
    passing: item.type === "fact" && !item.lasting && holder.type !== "situation",
    canMark: save?.factsCount,
    mark: entry && { tone: markOf(entry) === "bonus" ? "help" : "hinder", value: signed(entry.value) },
  };
}

const byName = (a: PlainActor, b: PlainActor) =>
  a.name.localeCompare(b.name, game.i18n.lang, { numeric: true });

/** A token stands in for its npc, and it is the npc that is in play. */
const baseOf = (uuid: string) => `Actor.${uuid.split(".").at(-1)}`;

/** The buttons that answer a card for this user, where a click is enough. */
function answersTo(card: Card, snapshot: Snapshot): Button[] {
  const save = saveOn(card);
  if (card.type === "proposal") return voteButtons(card.id, snapshot);
  if (isFreshFailure(card))
    return stakesButton(card.state, onThrowers([card]), snapshot).map((it) => ({ ...it, look: undefined }));
  if (save?.status === "open") return rollButtons(card.id, save, snapshot);
  if (card.type !== "consequence") return [];
  const own = actorsAwaited(card).filter(({ uuid }) => snapshot.actor(uuid)?.owned);
  return own.flatMap(({ uuid, name }) =>
    answerButtons(card.id, card.state, uuid, snapshot).buttons.map((button) =>
      own.length > 1 ? { ...button, label: t("FG.Summary.Line", { who: name, what: button.label }) } : button,
    ),
  );
}

/** A GM is shown all that waits for anyone. */
function waitingView(snapshot: Snapshot) {
  const own = awaitingSender(snapshot);
  const list = snapshot.sender.isGM
    ? waitingForAnyone(snapshot)
    : waitingList(
        own.map(({ id }) => id),
        snapshot,
      );
  const rows = list.rows.map((row) => {
    const card = own.find(({ id }) => id === row.id);
    return { ...row, buttons: card && answersTo(card, snapshot) };
  });
  return { ...list, rows };
}

export function tableView(snapshot: Foreseen, adding: ReadonlySet<string>) {
  const { isGM } = snapshot.sender;
  const save = sessionAtHand()?.save(snapshot);
  const rowOf = (holder: PlainActor) => {
    const { uuid, type, grit, owned } = holder;
    const [actor, out] = [actorAt(uuid), isOut(holder)];
    const known = (item: PlainItem) => owned || !isSecret(item);
    return {
      ...{ uuid, grit, owned, name: holder.name, is: { [type]: true }, base: baseOf(uuid) },
      img: actor && faceOf(actor).img,
      canOpen: actor?.visible,
      pending: grit !== snapshot.stored.actor(uuid)?.grit,
      modifier: type === "npc" && signed(holder.modifier),
      out,
      hidden: holder.hidden,
      isCopy: holder.copyOf !== "",
      played: isGM && type !== "character" && marksOfPlay(holder).count > 0,
      adding: isGM && (type === "situation" || adding.has(uuid)),
      chips: [...itemsOfType(holder, "harm"), ...(out ? [] : itemsOfType(holder, "fact"))]
        .filter(known)
        .map((item) => chipOf(holder, item, save)),
      clocks: !out && clocksOf(holder, snapshot),
      threats:
        isGM &&
        !out &&
        itemsOfType(holder, "threat").map((it) => ({ at: `${uuid} ${it.id}`, title: threatTitle(it) })),
    };
  };
  const all = snapshot.actors();
  const prepared = isGM ? all.filter(({ type, inPlay }) => type !== "character" && !inPlay) : [];
  return {
    isGM,
    editable: isGM,
    marking: save?.factsCount && t("FG.Table.Marking", { name: save.thrower.name }),
    situations: all.filter(isSituationInPlay).map(rowOf),
    foes: knownFoes("", snapshot)
      .filter(({ uuid }) => snapshot.actor(baseOf(uuid))?.inPlay)
      .sort(byName)
      .map(rowOf),
    party: partyAmong(all).map(rowOf),
    prepared: prepared
      .toSorted(byName)
      .map((it) => ({ uuid: it.uuid, name: it.name, played: marksOfPlay(it).count > 0 })),
    waiting: waitingView(snapshot),
  };
}
