import { symlinkSync } from "node:fs";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished } from "vitest";
import { CLI, workspace } from "../support/workspace.ts";

/** The built server, in a folder that lasts for one test, behind the SDK's client. */
export async function serving(
  files = {},
  { args = [], links = {}, clientOptions = undefined, env: extraEnv = {} } = {},
) {
  const space = workspace(files);
  for (const [name, target] of Object.entries(links)) symlinkSync(target, space.path(name));
  const client = new Client({ name: "test", version: "1" }, clientOptions);
  const env = { PATH: process.env.PATH, HOME: space.path(".home"), XDG_CONFIG_HOME: space.path(".home"), ...extraEnv };
  const faults = [];
  client.onerror = (error) => faults.push(error);
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [CLI, "mcp", ...args], cwd: space.root, env }),
  );
  onTestFinished(async () => {
    await client.close();
    expect(faults).toEqual([]);
  });

  async function call(name, input, isError) {
    const result = await client.callTool({ name, arguments: input });
    const blocks = result.content.map(({ text }) => text);
    expect(result.isError === true, `${name} ${JSON.stringify(input).slice(0, 200)}: ${blocks[0]}`).toBe(isError);
    return blocks;
  }
  return {
    ...space,
    client,
    blocks: (name, input) => call(name, input, false),
    ask: async (name, input) => (await call(name, input, false)).join("\n"),
    refusal: async (name, input) => (await call(name, input, true)).join("\n"),
  };
}

export const hashIn = (reply) => /hash=(\w+)/.exec(reply)[1];

export const GUIDE = "# Guide 🎉\n\nIntro.\n\n## Build\n\nRun 👩‍💻 make.\n\n### Flags\n\nNone.\n\n## Ship\n\nTag it.\n";
export const crlf = (text) => text.replaceAll("\n", "\r\n");
