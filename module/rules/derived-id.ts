const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

/** A document id that follows from its cause (128-bit FNV-1a), so that creating it twice is noticed. */
export function derivedId(...cause: string[]): string {
  let hash = 0x6c62272e07bb014262b821756295c58dn;
  for (const letter of cause.join("/")) {
    hash = BigInt.asUintN(128, (hash ^ BigInt(letter.charCodeAt(0))) * 0x1000000000000000000013bn);
  }
  let id = "";
  for (; id.length < 16; hash /= 62n) id += DIGITS.charAt(Number(hash % 62n));
  return id;
}
