// C1: a Fact or a breakage that several consequences claim stays until all are undone. The claims are kept on the
// Item, since any of their cards may be deleted.
import type { Claim } from "../actors.ts";

/**
 * Adds a claim to an Item that is already there, or already broken. If no consequence made it so, a claim with the
 * card "" goes first, which keeps the Item so when the others are undone.
 */
export function withClaim({ claims, lasting = false }: { claims: Claim[]; lasting?: boolean }, claim: Claim) {
  return [...(claims.length ? claims : [{ card: "", lasting }]), claim];
}

/** The other claims, or null if this consequence has none, as after a reset. */
export const withoutClaim = (claims: readonly Claim[], card: string): Claim[] | null =>
  claims.some((it) => it.card === card) ? claims.filter((it) => it.card !== card) : null;

/** The claims to store: none, once no consequence is among them. */
export const byConsequences = (claims: Claim[]) => (claims.some((it) => it.card) ? claims : []);
