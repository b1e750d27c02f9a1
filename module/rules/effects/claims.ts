// C1: a Fact or a breakage that several consequences claim stays until all are undone. The claims are kept on the
// Item, since any of their cards may be deleted.
import type { Claim } from "../actors.ts";

/** For an Item that already is as the consequence would make it. */
export function withClaim({ claims, lasting = false }: { claims: Claim[]; lasting?: boolean }, claim: Claim) {
  return [...(claims.length ? claims : [{ card: "", lasting }]), claim];
}

/** Release 0.1 noted no claims, so one of its consequences is what had made the Item so before. */
export function withoutClaim(claims: readonly Claim[], card: string): Claim[] {
  const own = claims.some((it) => it.card === card) ? card : "";
  return claims.filter((it) => it.card !== own);
}

export const byConsequences = (claims: Claim[]) => (claims.some((it) => it.card) ? claims : []);
