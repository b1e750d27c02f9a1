// C1: a Fact or a breakage that several consequences claim stays until all are undone. The claims are kept on the
// Item, since any of their cards may be deleted.
import type { Claim } from "../items.ts";

/**
 * Adds a claim to a Fact that already exists, or to gear that is already broken. If no consequence caused that state, a
 * claim with the card "" is put first, so that the state survives when every consequence is undone.
 */
export function withClaim({ claims, lasting = false }: { claims: Claim[]; lasting?: boolean }, claim: Claim) {
  return [...(claims.length ? claims : [{ card: "", lasting }]), claim];
}

/** The claims without this card's, or null if the card has no claim on the Item, as after a reset. */
export const withoutClaim = (claims: readonly Claim[], card: string): Claim[] | null =>
  claims.some((it) => it.card === card) ? claims.filter((it) => it.card !== card) : null;

/** The claims to store. The list is emptied when only the placeholder claim (card "") is left. */
export const claimsToStore = (claims: Claim[]) => (claims.some((it) => it.card) ? claims : []);
