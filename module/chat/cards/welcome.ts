import { SUGGESTED_FACTS } from "../../apps/actor/view.ts";
import { HandoutWindow } from "../../apps/handout/window.ts";
import { MakerWindow } from "../../apps/maker/window.ts";
import { NotesWindow } from "../../apps/notes/window.ts";
import { SkillsWindow } from "../../apps/skills/window.ts";
import { iconPath, openSheet, SYSTEM } from "../../foundry/system.ts";
import { t } from "../../foundry/words.ts";
import { derivedId } from "../../rules/basics/derived-id.ts";
import { importAdventure, importStarterScene } from "../../world/importing.ts";
import { hasOwnSetting } from "../../world/own-setting.ts";
import { ownCharacters } from "../../world/party.ts";
import { onCard } from "./handlers.ts";

const RULES = ["roll", "facts", "result", "grit"];

/** A player is offered Make my character until they have one with its first Facts. */
export function welcomeCard() {
  const { isGM } = game.user;
  return {
    isGM,
    offersOurs: !hasOwnSetting(),
    img: iconPath("journal"),
    rules: RULES.map((rule) => t(`FG.Welcome.Rule.${rule}`)),
    mayMake:
      !isGM &&
      ownCharacters().every(
        ({ items }) => items.filter(({ type }) => type === "fact").length < SUGGESTED_FACTS,
      ),
  };
}

/** The ids of the welcome card that a new world gets, and of the one that this player gets if they come later. */
export const WORLD_WELCOME = "fgWelcomeCard000";
export const ownWelcome = () => derivedId(game.user.id, "welcome");

async function openJournal({ dataset }: HTMLElement): Promise<void> {
  await openSheet(await game.packs.get(`${SYSTEM}.journals`)?.getDocument(dataset.journal ?? ""));
}

export const WELCOME_ACTIONS = {
  openJournal: onCard(openJournal),
  openStarterScene: onCard(async () => openSheet(await importStarterScene())),
  openAdventure: onCard(async () => openSheet(await importAdventure())),
  pasteNotes: onCard(NotesWindow.show),
  ownSetting: onCard(SkillsWindow.show),
  makeCharacter: onCard(MakerWindow.show),
  handOut: onCard(() => new HandoutWindow().open()),
};
