import { execFileSync } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it, onTestFinished } from "vitest";
import { startServe } from "../support/serving.ts";
import { BROKEN, CHECKOUT, MENDED, workspace } from "../support/workspace.ts";

const execute = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe" });

async function expectWorkingInstall(specifier) {
  const user = workspace({ "package.json": '{"private": true}', "answer.md": BROKEN });
  execute(user.root, "npm", "install", specifier);
  execute(user.root, user.path("node_modules/.bin/proofmark"), "fix", "answer.md");
  expect(user.read("answer.md")).toBe(MENDED);
  const program = 'import { fix } from "proofmark"; process.stdout.write(fix(process.argv[1]).text)';
  expect(execute(user.root, process.execPath, "--input-type=module", "--eval", program, BROKEN)).toBe(MENDED);
  const discovery = 'import plugin from "proofmark/agents"; console.log((await plugin.discover(".")).items.length)';
  user.write({ "AGENTS.md": MENDED });
  expect(execute(user.root, process.execPath, "--input-type=module", "--eval", discovery)).toBe("1\n");
  expectBrowserExport(user);
  await expectServedPage(user);
  for (const file of ["dist/index.d.ts", "dist/agents.d.ts", "config.schema.json"])
    expect(existsSync(user.path(`node_modules/proofmark/${file}`))).toBe(true);
}

async function expectServedPage(user) {
  const { address, stop } = await startServe(undefined, user.path("node_modules/.bin/proofmark"));
  onTestFinished(stop);
  expect(await (await fetch(address)).text()).toContain("<title>proofmark");
  for (const file of ["page.js", "page.css", "engine.js", "tokens.js", "licenses.txt"])
    expect(await (await fetch(address + file)).text()).toBe(user.read(`node_modules/proofmark/dist/web/${file}`));
}

function expectBrowserExport(user) {
  const evaluate = (program, ...flags) =>
    execute(user.root, process.execPath, ...flags, "--input-type=module", "--eval", program);
  const resolved = (name, ...flags) => evaluate(`process.stdout.write(import.meta.resolve("${name}"))`, ...flags);
  const bundle = user.path("node_modules/proofmark/dist/browser.js");
  expect(resolved("proofmark", "--conditions=browser")).toBe(pathToFileURL(bundle).href);
  expect(resolved("proofmark/browser")).toBe(pathToFileURL(bundle).href);
  expect(resolved("proofmark")).toMatch(/dist\/index\.js$/);

  expect(user.read("node_modules/proofmark/dist/browser.licenses.txt")).toMatch(/^micromark \d.*\n\n.*MIT/m);

  // Away from node_modules, since the bundle must need no other file.
  const alone = workspace().path("proofmark.mjs");
  cpSync(bundle, alone);
  const program = `import { fix } from "${pathToFileURL(alone)}"; process.stdout.write(fix(${JSON.stringify(BROKEN)}).text)`;
  expect(evaluate(program)).toBe(MENDED);
}

it("fixes a file and serves the page when installed from npm pack", async () => {
  const { root, path } = workspace();
  const tarball = execute(CHECKOUT, "npm", "pack", "--silent", "--pack-destination", root).trim().split("\n").at(-1);
  await expectWorkingInstall(path(tarball));
});

it("fixes a file and serves the page when installed from a git URL", async () => {
  // A repository of the files as they are now, so that uncommitted work is tested too.
  const repository = workspace();
  const files = execute(CHECKOUT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  for (const file of files.filter((name) => name && existsSync(join(CHECKOUT, name))))
    cpSync(join(CHECKOUT, file), repository.path(file));
  repository.commit();
  await expectWorkingInstall(`git+${pathToFileURL(repository.root)}`);
});
