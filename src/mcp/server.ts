import { McpServer } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { BYTES_PER_MEGABYTE } from "../document/limits.ts";
import { oneShortLine } from "./replies/lists.ts";
import { check } from "./tools/check.ts";
import { clean } from "./tools/clean.ts";
import { convert, convertToText } from "./tools/convert.ts";
import { edit } from "./tools/edit.ts";
import { fix } from "./tools/fix.ts";
import { outline } from "./tools/outline.ts";
import { read } from "./tools/read.ts";
import { search } from "./tools/search.ts";
import { type ServerOptions, Workspace } from "./workspace.ts";

/** A longer message ends the connection. This leaves room for a document over the limit to get its own error. */
const LONGEST_MESSAGE = 64 * BYTES_PER_MEGABYTE;

const INSTRUCTIONS =
  "Markdown tools. Paths are relative to the project root. For a long file, use outline or search, then read one section.";

/** Serves until standard input closes. */
export function serve(options: ServerOptions, version: string): void {
  const workspace = new Workspace(options);
  const tools = [outline, read, search, check, clean, ...(options.readOnly ? [convertToText] : [convert, edit, fix])];
  const build = (): McpServer => {
    const server = new McpServer(
      { name: "proofmark", version },
      { instructions: INSTRUCTIONS, capabilities: { tools: { listChanged: false } } },
    );
    for (const register of tools) register(server, workspace);
    return server;
  };
  serveStdio(build, {
    transport: new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: LONGEST_MESSAGE }),
    onerror: ({ message }) => console.error(`proofmark mcp: ${oneShortLine(message)}`),
  });
}
