import { spawn } from "node:child_process";
import { once } from "node:events";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished } from "vitest";
import {
  createProtocolConnection,
  StreamMessageReader,
  StreamMessageWriter,
} from "vscode-languageserver-protocol/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { CLI, workspace } from "../support/workspace.ts";

export const MODERN = {
  workspace: { applyEdit: true, workspaceEdit: { documentChanges: true }, workspaceFolders: true },
  textDocument: {
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ["quickfix", "source.fixAll"] } } },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
    rename: { prepareSupport: true },
  },
};

/** The built server in `space`, with a client connected and not yet initialized. */
export function connect(space, args = ["--stdio"], extraEnv = {}) {
  const env = { PATH: process.env.PATH, HOME: space.path(".home"), XDG_CONFIG_HOME: space.path(".home"), ...extraEnv };
  const child = spawn(process.execPath, [CLI, "lsp", ...args], { env, stdio: ["pipe", "pipe", "inherit"] });
  const connection = createProtocolConnection(
    new StreamMessageReader(child.stdout),
    new StreamMessageWriter(child.stdin),
  );
  const exitCode = once(child, "exit").then(([code]) => code);
  const output = [];
  child.stdout.on("data", (chunk) => output.push(chunk));
  connection.listen();
  onTestFinished(() => {
    connection.dispose();
    child.kill();
  });
  return { child, connection, exitCode, transcript: () => Buffer.concat(output).toString() };
}

/** An editor with `files` as its folder. A name with a colon is a URI. */
export async function editor(files = {}, capabilities: object = MODERN, env = {}) {
  const space = workspace({ ".git/HEAD": "", ...files });
  const { connection, ...server } = connect(space, undefined, env);
  const uri = (name) => (name.includes(":") ? name : pathToFileURL(space.path(name)).href);
  const buffers = new Map<string, TextDocument>();
  const published = [];
  const messages = [];
  const requests = [];
  connection.onNotification("textDocument/publishDiagnostics", (params) => void published.push(params));
  connection.onNotification("window/showMessage", ({ message }) => void messages.push(message));
  for (const method of ["client/registerCapability", "workspace/applyEdit"])
    connection.onRequest(method, (params) => ({ applied: requests.push(params) > 0 }));
  const initialized = await connection.sendRequest<{ capabilities }>("initialize", {
    processId: process.pid,
    rootUri: uri("."),
    capabilities,
  });
  await connection.sendNotification("initialized", {});

  const textOf = (name) => buffers.get(uri(name))?.getText() ?? space.read(name);
  const documentOf = (name) => TextDocument.create(uri(name), "markdown", 0, textOf(name));
  const latest = (name) => published.findLast((params) => params.uri === uri(name));
  const ask = (method, name, params = {}) =>
    connection.sendRequest<never>(`textDocument/${method}`, { textDocument: { uri: uri(name) }, ...params });

  const self = {
    ...server,
    space,
    connection,
    uri,
    published,
    messages,
    requests,
    ask,
    capabilities: initialized.capabilities,
    open(name, text = space.read(name), languageId = "markdown") {
      buffers.set(uri(name), TextDocument.create(uri(name), languageId, 1, text));
      return connection.sendNotification("textDocument/didOpen", {
        textDocument: { uri: uri(name), languageId, version: 1, text },
      });
    },
    /** Replaces the first `old`, as an incremental change. */
    type(name, old, text) {
      const buffer = buffers.get(uri(name));
      const start = buffer.getText().indexOf(old);
      const contentChanges = [
        { range: { start: buffer.positionAt(start), end: buffer.positionAt(start + old.length) }, text },
      ];
      TextDocument.update(buffer, contentChanges, buffer.version + 1);
      return connection.sendNotification("textDocument/didChange", {
        textDocument: { uri: uri(name), version: buffer.version },
        contentChanges,
      });
    },
    close(name) {
      buffers.delete(uri(name));
      return connection.sendNotification("textDocument/didClose", { textDocument: { uri: uri(name) } });
    },
    /** Waits until the buffer's present version has just these rules' diagnostics, and returns them. */
    async shows(name, ...rules) {
      const shown = () => ({
        version: latest(name)?.version,
        rules: latest(name)?.diagnostics.map(({ code }) => code),
      });
      await expect
        .poll(shown, { timeout: 20_000, interval: 10 })
        .toEqual({ version: buffers.get(uri(name))?.version, rules });
      return latest(name).diagnostics;
    },
    at: (name, words) => documentOf(name).positionAt(textOf(name).indexOf(words)),
    slice: (name, range) => documentOf(name).getText(range),
    actions(name, words, only = undefined): Promise<{ title; kind; isPreferred; edit; diagnostics }[]> {
      const position = self.at(name, words);
      return ask("codeAction", name, { range: { start: position, end: position }, context: { diagnostics: [], only } });
    },
    format: (name): Promise<{ range; newText }[]> =>
      ask("formatting", name, { options: { tabSize: 2, insertSpaces: true } }),
    rename: (name, words, newName) => ask("rename", name, { position: self.at(name, words), newName }),
    applied: (name, edits) => TextDocument.applyEdits(documentOf(name), edits),
    /** The text of `name` after a workspace edit. */
    after: (name, { documentChanges }) =>
      self.applied(name, documentChanges.find(({ textDocument }) => textDocument.uri === uri(name))?.edits ?? []),
  };
  return self;
}
