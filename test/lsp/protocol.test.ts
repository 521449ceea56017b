import { spawn } from "node:child_process";
import { expect, test } from "vitest";
import { BROKEN, MENDED, workspace } from "../support/workspace.ts";
import { connect, editor } from "./editor.ts";

const INITIALIZE = { processId: null, rootUri: null, capabilities: {} };
const SYMBOLS = ["textDocument/documentSymbol", { textDocument: { uri: "untitled:a" } }] as const;

test("serves only between initialize and shutdown, and then exits with 0", async () => {
  const { connection, exitCode } = connect(workspace(), []);
  await expect(connection.sendRequest(...SYMBOLS)).rejects.toMatchObject({ code: -32002 });
  await connection.sendRequest("initialize", INITIALIZE);
  await expect(connection.sendRequest("textDocument/hover", {})).rejects.toMatchObject({ code: -32601 });
  expect(await connection.sendRequest(...SYMBOLS)).toEqual([]);
  expect(await connection.sendRequest("shutdown")).toBeNull();
  await expect(connection.sendRequest(...SYMBOLS)).rejects.toMatchObject({ code: -32600 });
  await connection.sendNotification("exit");
  expect(await exitCode).toBe(0);
});

test("exits with 1 when the client leaves without shutdown", async () => {
  const [told, cutOff] = [await editor(), await editor()];
  const client = spawn(process.execPath, ["-e", ""]);
  const orphaned = connect(workspace(), ["--stdio", `--clientProcessId=${client.pid}`]);
  await told.connection.sendNotification("exit");
  await cutOff.open("a.md", BROKEN);
  cutOff.child.stdin.end();
  expect(await Promise.all([told.exitCode, cutOff.exitCode, orphaned.exitCode])).toEqual([1, 1, 1]);
});

test("reads to the end of an input that is closed at once", () => {
  const input = [{ id: 1, method: "initialize", params: INITIALIZE }, { id: 2, method: "shutdown" }, { method: "exit" }]
    .map((message) => JSON.stringify({ jsonrpc: "2.0", ...message }))
    .map((body) => `Content-Length: ${body.length}\r\n\r\n${body}`)
    .join("");
  // The timeout gets it a process of its own, which the server ends itself.
  const { status, stdout, stderr } = workspace().run("lsp", { input, timeout: 60_000 });
  expect([status, stderr]).toEqual([0, ""]);
  expect(stdout).toContain('"id":2,"result":null');
});

test("an old client gets commands, flat symbols and plain changes", async () => {
  const session = await editor({}, { workspace: { applyEdit: true } });
  const { open, ask, actions, applied, connection, capabilities, requests, uri } = session;
  expect(capabilities).toMatchObject({ codeActionProvider: true, renameProvider: true });
  await open("a.md", BROKEN);
  await connection.sendRequest("workspace/executeCommand", (await actions("a.md", "Big"))[0]);
  expect(applied("a.md", requests[0].edit.changes[uri("a.md")])).toBe(MENDED);
  await open("b.md", "# A\n\n## B\n");
  expect(await ask("documentSymbol", "b.md")).toMatchObject([
    { name: "A", location: { uri: uri("b.md") } },
    { name: "B", containerName: "A" },
  ]);
});

test("a client that can is asked to watch files, and gets links with their origin", async () => {
  const { open, ask, at, slice, requests } = await editor(
    {},
    {
      workspace: { didChangeWatchedFiles: { dynamicRegistration: true } },
      textDocument: { definition: { linkSupport: true } },
    },
  );
  await open("a.md", "# A\n\nSee [it](#a).\n");
  const [{ originSelectionRange }] = await ask("definition", "a.md", { position: at("a.md", "it") });
  expect(slice("a.md", originSelectionRange)).toBe("[it](#a)");
  expect(requests).toMatchObject([{ registrations: [{ method: "workspace/didChangeWatchedFiles" }] }]);
});
