import type { Command } from "commander";

export function addLsp(program: Command): void {
  program
    .command("lsp")
    .description("run as a language server for an editor")
    .option("--stdio", "talk over standard input and output, which is the default")
    // vscode-languageserver reads it from the command line itself.
    .option("--clientProcessId <pid>", "exit when this process does")
    .action(async () => (await import("../../lsp/server.ts")).serveLanguage());
}
