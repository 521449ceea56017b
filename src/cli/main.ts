#!/usr/bin/env node
const [command, ...rest] = process.argv.slice(2);

// A hook runs after every edit of any file, so it loads nothing until it knows that the file is Markdown.
if (command === "hook" && !rest.includes("--help") && !rest.includes("-h"))
  await (await import("./hook/run.ts")).runHook(rest);
else await import("./program.ts");

export {};
