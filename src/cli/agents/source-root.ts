import type { Root } from "../../features/agents/plugin.ts";
import { Project } from "../../workspace/project.ts";

export interface EncodingFlag {
  readonly encoding?: string;
}

/** A folder whose Markdown is read in the encoding that the flag or its config names. */
export function sourceRootAt(root: string, { encoding }: EncodingFlag): Root {
  return { root, encodingOf: new Project({ cwd: process.cwd(), flags: {}, encoding }).disk.encodingOf };
}
