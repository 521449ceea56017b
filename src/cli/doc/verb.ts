import type { Command } from "commander";
import { Project } from "../../workspace/project.ts";
import { Replies } from "./reply.ts";
import { unshield } from "./words.ts";

/** Accepted before or after the verb. */
export interface SharedFlags {
  readonly human?: boolean;
  readonly profile?: string;
  readonly target?: string;
  readonly config?: string;
  readonly encoding?: string;
  readonly asMarkdown?: boolean;
}

export interface Call<Flags> {
  readonly project: Project;
  readonly replies: Replies;
  readonly flags: Flags;
}

/** Sets what a verb does. Its first argument is the path that a failure is told of. */
export function onCall<Flags, Args extends readonly unknown[]>(
  verb: Command,
  action: (call: Call<Flags>, ...args: Args) => void | Promise<void>,
): void {
  verb.action(async () => {
    const restored = (value: unknown): unknown => (typeof value === "string" ? unshield(value) : value);
    const args: readonly unknown[] = verb.processedArgs.map(restored);
    const entries = Object.entries(verb.optsWithGlobals()).map(([name, value]) => [name, restored(value)]);
    const flags = Object.fromEntries(entries) as Flags & SharedFlags;
    const replies = new Replies(flags.human === true);
    try {
      const project = new Project({
        cwd: process.cwd(),
        configPath: flags.config,
        asMarkdown: flags.asMarkdown,
        encoding: flags.encoding,
        flags: { profile: flags.profile, targets: flags.target?.split(",").map((name) => name.trim()) },
        defaultProfile: "agent",
      });
      await action({ project, replies, flags }, ...(args as Args));
    } catch (error) {
      replies.fail(error, typeof args[0] === "string" ? args[0] : undefined);
    }
  });
}
