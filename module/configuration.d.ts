import type { ACTOR_MODELS, ITEM_MODELS, MESSAGE_MODELS, PAGE_MODELS } from "./data/models.ts";
import type { Origin } from "./world/notes/imports.ts";
import type { FormerNames } from "./world/former-names.ts";
import type { Unsent } from "./dice/unsent.ts";
import type { Chronicled } from "./chronicle/pages.ts";
import type { Numbered } from "./rules/stage/faces.ts";
import type { Plans } from "./rules/model/steps.ts";

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  interface AssumeHookRan {
    ready: true;
  }

  interface DataModelConfig {
    Actor: typeof ACTOR_MODELS;
    Item: typeof ITEM_MODELS;
    ChatMessage: typeof MESSAGE_MODELS;
    JournalEntryPage: typeof PAGE_MODELS;
  }

  interface FlagConfig {
    User: {
      "facts-and-grit": {
        keeper: string;
        hasSeenTable: boolean;
        standIn: { for: string; count: number };
        kept: Record<string, { at: number }>;
        plays: string[];
        handed: string[];
      };
    };
    Scene: { "facts-and-grit": { numbers: Numbered[] } };
    Actor: { "facts-and-grit": { madeBy: string; notes: Origin; formerNames: FormerNames } };
    Item: { "facts-and-grit": { notes: Origin; formerNames: FormerNames } };
    JournalEntry: { "facts-and-grit": { notes: Origin } };
    JournalEntryPage: { "facts-and-grit": { edits: string[] } };
  }

  interface SettingConfig {
    "facts-and-grit.startingSkills": string;
    "facts-and-grit.opposed": boolean;
    "facts-and-grit.prompts": boolean;
    "facts-and-grit.dealt": Record<string, number>;
    "facts-and-grit.modCap": foundry.data.fields.NumberField<{ required: true; nullable: false; initial: 0 }>;
    "facts-and-grit.payOnSuccess": boolean;
    "facts-and-grit.foldCards": boolean;
    "facts-and-grit.chronicle": boolean;
    "facts-and-grit.chronicled": Chronicled;
    "facts-and-grit.lastHere": Record<string, number>;
    "facts-and-grit.labels": unknown[];
    "facts-and-grit.format": number;
    "facts-and-grit.journal": Plans;
    "facts-and-grit.madeSecret": Record<string, true>;
    "facts-and-grit.keepers": Record<string, boolean>;
    "facts-and-grit.unsent": Record<string, Unsent>;
  }

  namespace Hooks {
    interface HookConfig {
      renderChatInput: () => void;
      clientSettingChanged: () => void;
    }
  }
}
