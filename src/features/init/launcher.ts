/**
 * Runs the nearest `node_modules/proofmark` in the same process, or else the `proofmark` on PATH. `npx` is slow and
 * may download, and no shell syntax is common to sh, cmd and PowerShell. It holds no `"`, `$`, `%` or backtick,
 * which those shells, or an agent reading its settings, would expand.
 */
const SCRIPT = [
  "const cli=module.paths.map(dir=>dir+'/proofmark/dist/cli.cjs').find(fs.existsSync);",
  // With -e among these, the arguments would be counted from one place earlier.
  "if(cli){process.execArgv=[];process.argv[1]=cli;import(url.pathToFileURL(cli))}",
  "else{const run=child_process.spawnSync('proofmark',process.argv.slice(2),{stdio:'inherit',shell:process.platform=='win32'});",
  "if(run.error)console.error('proofmark is not installed');process.exit(run.status??1)}",
].join("");

export const HOOK_COMMAND = `node -e "${SCRIPT}" proofmark hook`;

export const SERVER_COMMAND = { command: "node", args: ["-e", SCRIPT, "proofmark", "mcp"] };

/** Cursor does not say in which folder it starts a server, but it fills this variable in. */
export const CURSOR_SERVER_COMMAND = {
  command: "node",
  args: [
    "-e",
    `const root=process.env.PROJECT_ROOT;if(root&&fs.existsSync(root)){process.chdir(root);module.paths.unshift(path.resolve('node_modules'))}${SCRIPT}`,
    "proofmark",
    "mcp",
  ],
  env: { PROJECT_ROOT: "${workspaceFolder}" },
};

/** Whether an entry, at any depth, runs the verb in any of the ways that a user may have written it. */
export function launches(entry: unknown, verb: "hook" | "mcp"): boolean {
  if (typeof entry !== "object" || entry === null) return false;
  const { command, args } = entry as { command?: unknown; args?: unknown };
  if (command === undefined) return Object.values(entry).some((inner) => launches(inner, verb));
  const line = [command, args].flat().filter((word) => typeof word === "string");
  return new RegExp(String.raw`\bproofmark(?:[@.#/\\]\S*)?["']?(?:\s+--)?[\s_-]+${verb}\b`).test(line.join(" "));
}
