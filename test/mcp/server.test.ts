import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { expect, test } from "vitest";
import { holderName, lockOf } from "../../src/workspace/changes/lock.ts";
import { countTokens } from "../../src/workspace/tokens.ts";
import { CLI, workspace } from "../support/workspace.ts";
import { GUIDE, serving } from "./support.ts";

const READING = ["outline", "read", "search", "check", "clean", "convert"];

test("lists a few tools, in few tokens, and says which write", async () => {
  const { tools } = await (await serving()).client.listTools();
  const those = (hint) => tools.filter(({ annotations }) => annotations[hint]).map(({ name }) => name);
  expect(tools.map(({ name }) => name)).toEqual([...READING, "edit", "fix"]);
  expect(those("readOnlyHint")).toEqual(READING.slice(0, -1));
  expect(those("destructiveHint")).toEqual(["edit", "fix"]);
  expect(tools.every(({ annotations }) => annotations.openWorldHint === false)).toBe(true);
  expect(countTokens(JSON.stringify(tools))).toBeLessThan(1300);
});

test("--read-only offers nothing that writes", async () => {
  const { client, refusal } = await serving({ "a.md": GUIDE }, { args: ["--read-only"] });
  const { tools } = await client.listTools();
  expect(tools.map(({ name, annotations }) => annotations.readOnlyHint && name)).toEqual(READING);
  expect(await refusal("convert", { path: "a.md", output: "a.html" })).toContain('unknown argument "output"');
  await expect(client.callTool({ name: "fix", arguments: { paths: ["."] } })).rejects.toThrow("not found");
});

test("serves a client that negotiates the newest protocol", async () => {
  const { ask } = await serving({ "a.md": GUIDE }, { clientOptions: { versionNegotiation: { mode: "auto" } } });
  expect(await ask("read", { path: "a.md" })).toContain(GUIDE);
});

test.each([
  ["--root gone", "gone: no such file or folder"],
  ["--root a.md", "a.md: it is not a folder"],
  ["--profile agnt", 'Did you mean "agent"?'],
])("mcp %s does not start", (flags, message) => {
  const result = workspace({ "a.md": GUIDE }).run(`mcp ${flags}`);
  expect(result).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});

test("outlasts junk, prints only protocol, and ends with its input even while it waits for a lock", async () => {
  const space = workspace({ "a.md": GUIDE });
  writeFileSync(lockOf(space.path("a.md")), holderName(process.pid));
  const server = spawn(process.execPath, [CLI, "mcp"], { cwd: space.root, stdio: ["pipe", "pipe", "ignore"] });
  const closed = once(server, "close");
  const send = (id, method, params) =>
    server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\r\n`);
  send(1, "initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "t", version: "1" } });
  server.stdin.write('not JSON\n{"half": true}\n');
  send(2, "tools/call", { name: "edit", arguments: { path: "a.md", action: "insert", content: "x" } });
  send(3, "tools/call", { name: "check" });
  const answered = [];
  for await (const line of createInterface(server.stdout)) {
    const { id, result } = JSON.parse(line);
    if (result) answered.push(id);
    if (id === 3) server.stdin.end();
  }
  expect([answered, await closed]).toEqual([
    [1, 3],
    [0, null],
  ]);
  expect(space.read("a.md")).toBe(GUIDE);
});
