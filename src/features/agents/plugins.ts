import { UsageError } from "../../workspace/errors.ts";
import { discoverSources } from "./discovery.ts";
import type { Format } from "./format.ts";
import { agentsmd } from "./formats/agentsmd.ts";
import { claude } from "./formats/claude.ts";
import { cline } from "./formats/cline.ts";
import { copilot } from "./formats/copilot.ts";
import { cursor } from "./formats/cursor.ts";
import { gemini } from "./formats/gemini.ts";
import { windsurf } from "./formats/windsurf.ts";
import type { Discovery, Plugin } from "./plugin.ts";
import { Reading } from "./reading.ts";
import { RootTree, type Tree } from "./tree.ts";
import { emit } from "./writing/emit.ts";

export const FORMATS: readonly Format[] = [agentsmd, claude, cursor, copilot, gemini, windsurf, cline];

export function discoverIn(tree: Tree, format: Format): Discovery {
  const reading = new Reading(tree);
  format.read(reading);
  return { items: reading.items, warnings: reading.warnings };
}

export function readOnlyError(name: string): UsageError {
  return new UsageError(`${name} is read but not written. It also loads AGENTS.md, so convert to agentsmd.`);
}

function pluginOf(format: Format): Plugin {
  const { id, name, supports, pathPatterns, writer } = format;
  return {
    id,
    name,
    supports,
    ...(pathPatterns && { pathPatterns }),
    isReadOnly: !writer,
    discover: async (root) => discoverSources(new RootTree(root), format),
    async emit(items, root, options = {}) {
      if (!writer) throw readOnlyError(name);
      return emit(format, writer, items, root, options);
    },
  };
}

export const agentsmdPlugin = pluginOf(agentsmd);
export const claudePlugin = pluginOf(claude);
export const cursorPlugin = pluginOf(cursor);
export const copilotPlugin = pluginOf(copilot);
export const geminiPlugin = pluginOf(gemini);
export const windsurfPlugin = pluginOf(windsurf);
export const clinePlugin = pluginOf(cline);

export const plugins: readonly Plugin[] = [
  agentsmdPlugin,
  claudePlugin,
  cursorPlugin,
  copilotPlugin,
  geminiPlugin,
  windsurfPlugin,
  clinePlugin,
];
