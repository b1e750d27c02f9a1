/** Who sees a message: "roll modes" in Foundry 13, "message modes" in 14. */
import { asList, type Data } from "../../common/objects.ts";
import { game } from "../core/globals.ts";
import { isV14 } from "../core/session.ts";
import { deprecated } from "../core/strict.ts";

export const MODE_KEY = isV14 ? "messageMode" : "rollMode";

export const MODE = isV14
  ? { public: "public", gm: "gm", blind: "blind", self: "self" }
  : { public: "publicroll", gm: "gmroll", blind: "blindroll", self: "selfroll" };

export const MODES = {
  [MODE.public]: { label: "CHAT.RollPublic", icon: "fa-solid fa-globe" },
  [MODE.gm]: { label: "CHAT.RollPrivate", icon: "fa-solid fa-user-secret" },
  [MODE.blind]: { label: "CHAT.RollBlind", icon: "fa-solid fa-eye-slash" },
  [MODE.self]: { label: "CHAT.RollSelf", icon: "fa-solid fa-user" },
  ...(isV14 ? { ic: { label: "In Character", icon: "fa-solid fa-hat-wizard" } } : {}),
};

export const currentMode = () => String(game.settings.get("core", MODE_KEY));

/** The mode that an operation's options ask for. Foundry 13 does not know `messageMode`, and ignores it. */
export function modeIn(options: Data): string | undefined {
  if (isV14 && options.rollMode !== undefined) deprecated("The option rollMode", "messageMode");
  return options[MODE_KEY] as string | undefined;
}

export function applyMode(data: Data, given?: string): Data {
  const mode = given === undefined || (given === "roll" && !isV14) ? currentMode() : given;
  if (!(mode in MODES)) throw new Error(`"${mode}" is not a ${MODE_KEY} of Foundry ${isV14 ? 14 : 13}.`);
  if (mode === MODE.self) data.whisper = [game.userId];
  else if (mode !== MODE.gm && mode !== MODE.blind) data.whisper = [];
  else if (!asList(data.whisper).length)
    data.whisper = game.users.filter((user) => user.isGM).map(({ id }) => id);
  data.blind = mode === MODE.blind;
  return data;
}
