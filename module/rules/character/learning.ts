import { derivedId } from "../basics/derived-id.ts";
import { ensure } from "../basics/refusal.ts";
import { itemsOfType, nameForCard, ownActor, type PlainActor } from "../model/actors.ts";
import { saveOn } from "../model/cards.ts";
import type { Commands } from "../model/commands.ts";
import { isInForce } from "../model/consequence.ts";
import { namesake } from "../model/items.ts";
import { GM_SEAT, type Proposal, type Voter } from "../model/proposal.ts";
import { counts, type Entry, readingOf, subjectOf, type Terms } from "../model/save.ts";
import { cardOf, ensureGM, type Snapshot } from "../model/snapshot.ts";
import { type CardEvent, type CardStep, reveal, type Step, update } from "../model/steps.ts";
import { keyOf } from "../save/entries.ts";

/** S6: the thrower's own Facts and Harm that count against this Save. */
function ownPenalties(terms: Terms): Entry[] {
  return terms.entries.filter(
    (it) =>
      (it.source === "fact" || it.source === "harm") &&
      it.holder?.uuid === terms.thrower.uuid &&
      it.value < 0 &&
      counts(it, terms),
  );
}

export const takesOwnPenalty = (terms: Terms) => ownPenalties(terms).length > 0;

/** S6: the hindering Facts that a new Fact may replace. Secret Facts are left out, because the voters see the name. */
export const replaceable = (terms: Terms, learner: PlainActor) =>
  itemsOfType(learner, "fact").filter(
    (fact) =>
      !fact.secret &&
      !fact.retired &&
      ownPenalties(terms).some((it) => it.item === fact.id || it.key === keyOf(learner.uuid, fact)),
  );

/** The step that retires the Fact which a proposal replaces, or brings it back. */
function retiring({ learner, replaces }: Proposal, retired: boolean): Step[] {
  return replaces ? [{ do: "setItem", actor: learner.uuid, item: replaces.id, fields: { retired } }] : [];
}

const tally = (voters: readonly Voter[], vote: Voter["vote"]) =>
  voters.filter((it) => it.vote === vote).length;

export function consentsNeeded({ voters }: Proposal): number {
  return Math.max(0, Math.ceil(voters.length / 2) - tally(voters, "consent"));
}

const knows = (learner: PlainActor, name: string) => namesake(learner.items, { type: "fact", name });

/** S6: the Fact is gained once half consent, and refused once more than half object. Closing early grants it. */
function counted(
  id: string,
  proposal: Proposal,
  snapshot: Snapshot,
  ...events: CardEvent[]
): [...Step[], CardStep] {
  const write = (status: Proposal["status"], ...more: CardEvent[]) =>
    update({ id, type: "proposal", state: { ...proposal, status } }, ...events, ...more);
  const { voters, save, name, subject } = proposal;
  if (2 * tally(voters, "objection") > voters.length) return [write("refused", "factRefused")];
  if (consentsNeeded(proposal) > 0 && !proposal.closedEarly) return [write("open")];
  const learner = snapshot.actor(proposal.learner.uuid);
  if (!learner) return [write("retracted", "factRetracted")];
  if (knows(learner, name)) return [write("known")];
  const system = {
    lasting: true,
    learned: { save, from: subject, when: snapshot.now, hindered: proposal.hindered },
  };
  const item = { type: "fact", id: derivedId(save, "learned"), name, system } as const;
  return [
    { do: "addItem", actor: learner.uuid, item },
    ...retiring(proposal, true),
    write("gained", "factGained"),
  ];
}

/** S6: the Save on this card and its thrower. Refuses unless the sender can propose a Fact from that Save. */
export function lessonOf(id: string, snapshot: Snapshot) {
  const source = cardOf(id, snapshot);
  const save = saveOn(source);
  ensure(save?.status === "rolled", "saveNotRolled");
  ensure(source.type !== "consequence" || isInForce(source.state), "consequenceClosed");
  const learner = ownActor(save.thrower.uuid, snapshot);
  ensure(learner.type === "character", "onlyCharacters", { name: learner.name });
  ensure(readingOf(save).result === "seven" && takesOwnPenalty(save), "teachesNothing");
  const earlier = snapshot
    .followers(id)
    .flatMap((card) => (card.type === "proposal" ? card.state.status : []));
  const taught =
    earlier.includes("gained") || learner.items.some((it) => it.type === "fact" && it.learned?.save === id);
  ensure(!taught, "alreadyTaught");
  ensure(!earlier.includes("open"), "voteUnderWay");
  return { save, learner };
}

/** S6: the other players who are here, and the GMs with one vote between them unless one of them is proposing. */
function votersOn(learner: PlainActor, snapshot: Snapshot): Voter[] {
  const { sender } = snapshot;
  // With nobody assigned to the character, its player is the player who proposes, or for a GM's proposal any owner.
  const learnersPlayers = sender.isGM && !learner.assigned.length ? learner.owners : learner.assigned;
  const voters = snapshot
    .connected()
    .filter(({ id, isGM }) => !isGM && id !== sender.id)
    .filter(({ id }) => !learnersPlayers.includes(id) && !snapshot.isAway(id))
    .map(({ id, name }): Voter => ({ seat: id, name, vote: "waiting" }));
  return sender.isGM ? voters : [...voters, { seat: GM_SEAT, name: "", vote: "waiting" }];
}

export function propose(command: Commands["propose"], snapshot: Snapshot): Step[] {
  const { card, save: id, name, replaces } = command;
  const { save, learner } = lessonOf(id, snapshot);
  ensure(!(command.inPrivate ?? snapshot.sight(id) !== "public"), "voteIsPublic");
  ensure(name, "factName");
  ensure(!knows(learner, name), "alreadyKnown", { name: learner.name, fact: name });
  const old = replaceable(save, learner).find((fact) => fact.id === replaces);
  ensure(old || !replaces, "cannotReplace");
  ensure(
    snapshot.connected().some(({ isGM }) => isGM),
    "noGM",
  );
  const proposal: Proposal = {
    status: "open",
    save: id,
    subject: subjectOf(save),
    learner: nameForCard(learner),
    name,
    hindered: ownPenalties(save).flatMap((it) => (it.secret ? [] : it.name)),
    replaces: old ? { id: old.id, name: old.name } : null,
    voters: votersOn(learner, snapshot),
    closedEarly: false,
  };
  const steps = counted(card, proposal, snapshot, "factProposed");
  return [
    ...reveal([id], snapshot),
    ...steps.map((step): Step => (step.do === "update" ? { ...step, do: "post" } : step)),
  ];
}

function proposalOf(id: string, snapshot: Snapshot): Proposal {
  const card = cardOf(id, snapshot);
  ensure(card.type === "proposal", "notAProposal");
  return card.state;
}

function openProposal(id: string, snapshot: Snapshot): Proposal {
  const proposal = proposalOf(id, snapshot);
  ensure(proposal.status === "open", "voteOver");
  return proposal;
}

export function vote({ card, consents }: Commands["vote"], snapshot: Snapshot): Step[] {
  const proposal = openProposal(card, snapshot);
  const voter = proposal.voters.find(
    (it) => it.seat === (snapshot.sender.isGM ? GM_SEAT : snapshot.sender.id),
  );
  ensure(voter, "notAVoter");
  ensure(voter.vote === "waiting", "alreadyVoted");
  const cast: Voter = { ...voter, vote: consents ? "consent" : "objection" };
  const voters = proposal.voters.map((it) => (it === voter ? cast : it));
  return counted(card, { ...proposal, voters }, snapshot, "voteCast");
}

/** X5: counts the vote again after a voter is marked away, and ends it if it is then decided. */
export function recount({ card }: Commands["recount"], snapshot: Snapshot): Step[] {
  ensureGM(snapshot);
  const steps = counted(card, openProposal(card, snapshot), snapshot);
  return steps.some((step) => step.do === "update" && step.card.state.status === "open") ? [] : steps;
}

export function closeVote({ card }: Commands["closeVote"], snapshot: Snapshot): Step[] {
  ensureGM(snapshot);
  return counted(card, { ...openProposal(card, snapshot), closedEarly: true }, snapshot);
}

/** Withdraws an open proposal. A GM can also take back a Fact learned by Resisting a cancelled consequence (C1). */
export function retract({ card }: Commands["retract"], snapshot: Snapshot): Step[] {
  const proposal = proposalOf(card, snapshot);
  const { status, save, learner } = proposal;
  const source = snapshot.card(save);
  const isBaseless = status === "gained" && source?.type === "consequence" && !isInForce(source.state);
  ensure(status === "open" || (isBaseless && snapshot.sender.isGM), "voteOver");
  if (!snapshot.sender.isGM) ownActor(learner.uuid, snapshot);
  const removal: Step[] = isBaseless
    ? [
        { do: "removeItems", actor: learner.uuid, items: [derivedId(save, "learned")] },
        ...retiring(proposal, false),
      ]
    : [];
  return [
    ...removal,
    update({ id: card, type: "proposal", state: { ...proposal, status: "retracted" } }, "factRetracted"),
  ];
}
