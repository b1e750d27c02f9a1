import { type Proposal, PROPOSAL_STATUSES, VOTES } from "../../rules/model/proposal.ts";
import { CardData, commandFields } from "./card.ts";
import { choice, flag, group, groupOrNull, groups, list, type Schema, text, who } from "./fields.ts";

const proposal = (): Schema<Proposal> => ({
  status: choice(PROPOSAL_STATUSES),
  save: text(),
  subject: text(),
  learner: group(who()),
  name: text(),
  hindered: list(text()),
  replaces: groupOrNull({ id: text(), name: text() }),
  voters: groups({ seat: text(), name: text(), vote: choice(VOTES) }),
  closedEarly: flag(),
});

export class ProposalData extends CardData<Proposal> {
  static override defineSchema = () => ({ ...commandFields(), ...proposal() });
}
