const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

/** The same parts always give the same document id (128-bit FNV-1a), so a second create can be noticed. */
export function derivedId(...parts: string[]): string {
  let hash = 0x6c62272e07bb014262b821756295c58dn;
  for (const letter of parts.join("/")) {
    hash = BigInt.asUintN(128, (hash ^ BigInt(letter.charCodeAt(0))) * 0x1000000000000000000013bn);
  }
  let id = "";
  for (; id.length < 16; hash /= 62n) id += DIGITS.charAt(Number(hash % 62n));
  return id;
}
