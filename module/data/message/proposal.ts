import { PROPOSAL_STATUSES, VOTES, type Proposal } from "../../rules/learning.ts";
import { choice, flag, group, groups, text, who } from "../fields.ts";
import { CardData, stamps } from "./card.ts";

export class ProposalData extends CardData<Proposal> {
  static override defineSchema = () => ({
    ...stamps(),
    status: choice(PROPOSAL_STATUSES),
    save: text(),
    subject: text(),
    learner: group(who()),
    name: text(),
    voters: groups({ seat: text(), name: text(), vote: choice(VOTES) }),
    closedEarly: flag(),
  });
}
