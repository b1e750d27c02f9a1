import type { Named } from "./actors.ts";

/** S6: all GMs and assistants share one vote. This value takes the place of a user id for that vote. */
export const GM_SEAT = "gm";
export const VOTES = ["waiting", "consent", "objection"] as const;
/** "known": the character came by the Fact some other way during the vote. */
export const PROPOSAL_STATUSES = ["open", "gained", "refused", "known", "retracted"] as const;

export interface Voter {
  /** A user's id, or `GM_SEAT`. */
  seat: string;
  name: string;
  vote: (typeof VOTES)[number];
}

export interface Proposal {
  status: (typeof PROPOSAL_STATUSES)[number];
  /** The card id of the Save that teaches the Fact. */
  save: string;
  subject: string;
  learner: Named;
  name: string;
  /** The names of the learner's Facts and Harm that hindered, without the secret ones. */
  hindered: string[];
  /** The Fact that is retired when this one is gained. */
  replaces: { id: string; name: string } | null;
  voters: Voter[];
  closedEarly: boolean;
}
