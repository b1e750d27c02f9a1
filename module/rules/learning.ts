import type { Commands } from "./commands.ts";
import { stands } from "./consequence/state.ts";
import { derivedId } from "./derived-id.ts";
import { normalise } from "./names.ts";
import { ensure } from "./refusal.ts";
import { counts, readingOf, saveOn, subjectOf, type Terms } from "./save/state.ts";
import { reveal, update, type CardEvent, type CardStep, type Step } from "./steps.ts";
import { cardOf, ensureGM, named, ownHolder, type Holder, type Named, type World } from "./world.ts";

/** The one seat that all GMs and assistants share. */
export const GM_SEAT = "gm";
export const VOTES = ["waiting", "consent", "objection"] as const;
/** "known": the character came by the Fact some other way during the vote. */
export const PROPOSAL_STATUSES = ["open", "gained", "refused", "known", "retracted"] as const;

export interface Voter {
  seat: string;
  name: string;
  vote: (typeof VOTES)[number];
}

export interface Proposal {
  status: (typeof PROPOSAL_STATUSES)[number];
  /** The card of the Save that teaches it. */
  save: string;
  subject: string;
  learner: Named;
  name: string;
  voters: Voter[];
  closedEarly: boolean;
}

/** S6: one of the thrower's own Facts, or their Harm, counts against this Save. */
export function takesOwnPenalty(terms: Terms): boolean {
  return terms.entries.some(
    (it) =>
      (it.source === "fact" || it.source === "harm") &&
      it.holder?.uuid === terms.thrower.uuid &&
      it.value < 0 &&
      counts(it, terms),
  );
}

const tally = (voters: readonly Voter[], vote: Voter["vote"]) =>
  voters.filter((it) => it.vote === vote).length;

export function consentsNeeded({ voters }: Proposal): number {
  return Math.max(0, Math.ceil(voters.length / 2) - tally(voters, "consent"));
}

const knows = (learner: Holder, name: string) =>
  learner.items.some((it) => it.type === "fact" && normalise(it.name) === normalise(name));

/** S6: gained at half the seats, refused above half; once closed, silence is no objection. */
function counted(
  id: string,
  proposal: Proposal,
  world: World,
  ...events: CardEvent[]
): [...Step[], CardStep] {
  const write = (status: Proposal["status"], ...more: CardEvent[]) =>
    update({ id, type: "proposal", state: { ...proposal, status } }, ...events, ...more);
  const { voters, save, name, subject } = proposal;
  if (2 * tally(voters, "objection") > voters.length) return [write("refused", "factRefused")];
  if (consentsNeeded(proposal) > 0 && !proposal.closedEarly) return [write("open")];
  const learner = world.holder(proposal.learner.uuid);
  if (!learner) return [write("retracted", "factRetracted")];
  if (knows(learner, name)) return [write("known")];
  const system = { lasting: true, learned: { save, from: subject } };
  const item = { type: "fact", id: derivedId(save, "learned"), name, system } as const;
  return [{ do: "addItem", actor: learner.uuid, item }, write("gained", "factGained")];
}

/** The Save on this card and its thrower, if it has a Fact to teach the sender's character now. */
export function lessonOf(id: string, world: World) {
  const source = cardOf(id, world);
  const save = saveOn(source);
  ensure(save?.status === "rolled", "saveNotRolled");
  ensure(source.type !== "consequence" || stands(source.state), "consequenceClosed");
  const learner = ownHolder(save.thrower.uuid, world);
  ensure(learner.type === "character", "onlyCharacters", { name: learner.name });
  ensure(readingOf(save).result === "seven" && takesOwnPenalty(save), "teachesNothing");
  const earlier = world.followers(id).flatMap((card) => (card.type === "proposal" ? card.state.status : []));
  const taught =
    earlier.includes("gained") || learner.items.some((it) => it.type === "fact" && it.learnedFrom === id);
  ensure(!taught, "alreadyTaught");
  ensure(!earlier.includes("open"), "voteUnderWay");
  return { save, learner };
}

export function propose({ card, save: id, name }: Commands["propose"], world: World): Step[] {
  const { save, learner } = lessonOf(id, world);
  ensure(name, "factName");
  ensure(!knows(learner, name), "alreadyKnown", { name: learner.name, fact: name });
  const connected = world.connected();
  const gm = connected.find((user) => user.isGM);
  ensure(gm, "noGM");
  const seats = connected
    .filter((user) => !user.isGM && user.id !== world.sender.id)
    .map((user) => ({ seat: user.id, name: user.name }));
  if (!world.sender.isGM) seats.push({ seat: GM_SEAT, name: "" });
  const proposal: Proposal = {
    status: "open",
    save: id,
    subject: subjectOf(save),
    learner: named(learner),
    name,
    voters: seats.map((seat) => ({ ...seat, vote: "waiting" })),
    closedEarly: false,
  };
  const steps = counted(card, proposal, world, "factProposed");
  return [
    ...reveal([id], world),
    ...steps.map((step): Step => (step.do === "update" ? { ...step, do: "post" } : step)),
  ];
}

function openProposal(id: string, world: World): Proposal {
  const card = cardOf(id, world);
  ensure(card.type === "proposal", "notAProposal");
  ensure(card.state.status === "open", "voteOver");
  return card.state;
}

export function vote({ card, consents }: Commands["vote"], world: World): Step[] {
  const proposal = openProposal(card, world);
  const voter = proposal.voters.find((it) => it.seat === (world.sender.isGM ? GM_SEAT : world.sender.id));
  ensure(voter, "notAVoter");
  ensure(voter.vote === "waiting", "alreadyVoted");
  const cast: Voter = { ...voter, vote: consents ? "consent" : "objection" };
  const voters = proposal.voters.map((it) => (it === voter ? cast : it));
  return counted(card, { ...proposal, voters }, world, "voteCast");
}

export function closeVote({ card }: Commands["closeVote"], world: World): Step[] {
  ensureGM(world);
  return counted(card, { ...openProposal(card, world), closedEarly: true }, world);
}

export function retract({ card }: Commands["retract"], world: World): Step[] {
  const proposal = openProposal(card, world);
  if (!world.sender.isGM) ownHolder(proposal.learner.uuid, world);
  return [
    update({ id: card, type: "proposal", state: { ...proposal, status: "retracted" } }, "factRetracted"),
  ];
}
