import { STARTER_SKILLS } from "../foundry/settings.ts";
import { SYSTEM } from "../foundry/system.ts";
import { importedJournals } from "./notes/imports.ts";

/** Whether the GM has given the world its own Skills or notes. Our ready characters, adventure and tables then step back. */
export const hasOwnSetting = () =>
  game.settings.get(SYSTEM, "startingSkills") !== STARTER_SKILLS || importedJournals().length > 0;

export const isReadyMade = (uuid: string) => uuid.startsWith(`Compendium.${SYSTEM}.`);
