// An actor with no picture of its own is shown by its initials, on a colour that comes from its name.
import { iconPath } from "../foundry/system.ts";
import { derivedId } from "../rules/basics/derived-id.ts";

const PLACEHOLDERS = ["character", "npc", "situation"].map(iconPath);

export const isOwnPicture = (img: string) =>
  img !== "" && img !== CONST.DEFAULT_TOKEN && !PLACEHOLDERS.includes(img);

/** The first letters of the first and the last word. A leading article does not count. */
function initialsOf(name: string): string {
  const words = name.match(/\p{L}[\p{L}\p{M}'’]*/gu) ?? ["?"];
  const [first = "", ...rest] =
    /^(?:the|der|die|das|el|la|le|les|los|o|a) /i.test(name) && words.length > 1 ? words.slice(1) : words;
  return [first, ...rest.slice(-1)]
    .map(([letter]) => letter)
    .join("")
    .toLocaleUpperCase();
}

/** `name` must be the one that this viewer knows, so that a disguise holds. Numbered copies share their colour. */
export function pictureOf(img: string, name: string): string {
  if (isOwnPicture(img)) return img;
  const hue = parseInt(derivedId(name.replace(/[^\p{L}]/gu, "")).slice(0, 4), 36) % 360;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64"><rect width="64" height="64" fill="hsl(${hue} 42% 36%)"/><text x="32" y="42" text-anchor="middle" font-family="Georgia, serif" font-weight="bold" font-size="28" fill="#fff">${initialsOf(name)}</text></svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

/** Templates write `{{fgPicture img name}}`. */
export const registerPictureHelper = () =>
  Handlebars.registerHelper("fgPicture", (img?: string, name?: string) => pictureOf(img ?? "", name ?? ""));
