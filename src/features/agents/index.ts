export { AgentsEngine, AgentsEngine as A16nEngine, type Conversion, type ConversionOptions } from "./engine.ts";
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
export {
  agentsmdPlugin,
  agentsmdPlugin as default,
  claudePlugin,
  clinePlugin,
  copilotPlugin,
  cursorPlugin,
  geminiPlugin,
  plugins,
  windsurfPlugin,
} from "./plugins.ts";
