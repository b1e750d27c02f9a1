import { PROPOSAL_STATUSES, VOTES, type Proposal } from "../../rules/learning/state.ts";
import { CardData, stamps } from "./card.ts";
import { choice, flag, group, groups, text, who, type Schema } from "./fields.ts";

const proposal = (): Schema<Proposal> => ({
  status: choice(PROPOSAL_STATUSES),
  save: text(),
  subject: text(),
  learner: group(who()),
  name: text(),
  voters: groups({ seat: text(), name: text(), vote: choice(VOTES) }),
  closedEarly: flag(),
});

export class ProposalData extends CardData<Proposal> {
  static override defineSchema = () => ({ ...stamps(), ...proposal() });
}
