import { plural, t } from "../../foundry/words.ts";
import { consentsNeeded } from "../../rules/character/learning.ts";
import { GM_SEAT, type Proposal } from "../../rules/model/proposal.ts";
import { voteButtons } from "../../views/answers.ts";
import { offer } from "../../views/buttons.ts";
import type { Seen } from "../../world/seen.ts";
import { lessonView } from "./save.ts";

const VOTE_ICONS = { waiting: "hourglass-half", consent: "check", objection: "xmark" };
const STATUS_ICONS = {
  open: "hourglass-half",
  gained: "feather",
  refused: "xmark",
  known: "equals",
  retracted: "ban",
};

export function proposalCard(card: string, proposal: Proposal, seen: Seen) {
  const { status, name, learner, subject, voters } = proposal;
  return {
    status,
    name,
    from: t(subject ? "FG.Learn.FromSubject" : "FG.Learn.From", { name: learner.name, subject }),
    replaces: proposal.replaces && t("FG.Learn.Replaces", proposal.replaces),
    voters: voters.map(({ seat, name: voter, vote }) => ({
      vote,
      icon: VOTE_ICONS[vote],
      name: seat === GM_SEAT ? t("FG.GM") : voter,
      label: t(vote === "waiting" && status !== "open" ? "FG.Vote.Silent" : `FG.Vote.${vote}`),
    })),
    ending: {
      icon: STATUS_ICONS[status],
      label:
        status === "open"
          ? plural("FG.Vote.Needed", consentsNeeded(proposal))
          : t(`FG.Status.proposal.${status}`),
      text: status === "refused" ? t("FG.Vote.Reword") : proposal.closedEarly && t("FG.Vote.ClosedEarly"),
    },
    buttons: voteButtons(card, seen),
    quiet: [
      ...offer(seen, { action: "closeVote", card }, t("FG.Vote.Close"), { icon: "gavel", look: "quiet" }),
      ...offer(seen, { action: "retract", card }, t("FG.Consequence.Withdraw"), {
        icon: "ban",
        look: "quiet",
      }),
    ],
    // A refused Fact is reworded here, where the player is looking, as well as on its Save.
    lesson:
      status === "refused" &&
      seen.followers(proposal.save).at(-1)?.id === card &&
      !seen.sender.isGM &&
      lessonView(proposal.save, seen),
  };
}
