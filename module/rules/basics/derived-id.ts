const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

/** A document id hashed from the parts (128-bit FNV-1a). The same parts give the same id, so creates are idempotent. */
export function derivedId(...parts: string[]): string {
  let hash = 0x6c62272e07bb014262b821756295c58dn;
  for (const letter of parts.join("/")) {
    hash = BigInt.asUintN(128, (hash ^ BigInt(letter.charCodeAt(0))) * 0x1000000000000000000013bn);
  }
  let id = "";
  for (; id.length < 16; hash /= 62n) id += DIGITS.charAt(Number(hash % 62n));
  return id;
}
