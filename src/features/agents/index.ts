export {
  AgentsEngine,
  AgentsEngine as A16nEngine,
  agentsmdPlugin,
  agentsmdPlugin as default,
  BUILT_IN as plugins,
  type Conversion,
  type ConversionOptions,
  claudePlugin,
  clinePlugin,
  copilotPlugin,
  cursorPlugin,
  geminiPlugin,
  windsurfPlugin,
} from "./engine.ts";
export type {
  AgentIgnore,
  AgentSkillIO,
  FileRule,
  GlobalPrompt,
  Item,
  ItemType,
  ManualPrompt,
  Metadata,
  SimpleAgentSkill,
} from "./items.ts";
export type { Discovery, Emission, EmitOptions, Plugin, Root, Warning, WarningCode, WrittenFile } from "./plugin.ts";
