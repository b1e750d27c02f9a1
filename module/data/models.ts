import { CharacterData, NpcData, SituationData } from "./actor/models.ts";
import {
  ClockData,
  EffectTableData,
  FactData,
  GearData,
  HarmData,
  SkillData,
  ThreadData,
  ThreatData,
} from "./item/models.ts";
import { FullClockData } from "./message/clock.ts";
import { ConsequenceData } from "./message/consequence.ts";
import { NewsData } from "./message/news.ts";
import { ProposalData } from "./message/proposal.ts";
import { RestData } from "./message/rest.ts";
import { SaveData } from "./message/save.ts";
import { SceneEndData } from "./message/scene.ts";
import { WelcomeData } from "./message/welcome.ts";
import { ChronicleData } from "./page/chronicle.ts";

export const ACTOR_MODELS = { character: CharacterData, npc: NpcData, situation: SituationData };
export const ITEM_MODELS = {
  fact: FactData,
  skill: SkillData,
  harm: HarmData,
  gear: GearData,
  save: EffectTableData,
  clock: ClockData,
  threat: ThreatData,
  thread: ThreadData,
};
export const MESSAGE_MODELS = {
  save: SaveData,
  consequence: ConsequenceData,
  proposal: ProposalData,
  clock: FullClockData,
  scene: SceneEndData,
  rest: RestData,
  news: NewsData,
  welcome: WelcomeData,
};

export const PAGE_MODELS = { chronicle: ChronicleData };
