import { execFile } from "node:child_process";
import { expect, it, onTestFinished, vi } from "vitest";
import { runOnline } from "../../../src/features/online/run-online.ts";
import { Project } from "../../../src/workspace/project.ts";
import { CLI, workspace } from "../../support/workspace.ts";
import { serve, simulated } from "./support.ts";

/** A project whose files have "WEB" for the address of a server on loopback, which its config allows. */
async function site(files, config = "") {
  const server = await serve({ "/fine": 200, "/wall": 403, "/garbled": ({ socket }) => void socket.end("hello\r\n") });
  const space = workspace({ ".proofmark.yaml": `online:\n  allow_hosts: "${server.host}"\n${config}` });
  const write = (entries) => {
    for (const [name, text] of Object.entries(entries))
      space.write({ [name]: text.replaceAll("WEB", server.url("")).replaceAll("HOST", server.host) });
  };
  write(files);
  // The server lives in this process, so the command must not block it.
  const run = (args, { input = "", env } = {}) =>
    new Promise((resolve) => {
      const options = { cwd: space.root, env: { PATH: process.env.PATH, HOME: space.path(".home"), ...env } };
      execFile(process.execPath, [CLI, ...args.split(" ")], options, (error, stdout, stderr) =>
        resolve({ status: error?.code ?? 0, stdout, stderr }),
      ).stdin.end(input);
    });
  const findings = async (args = "", options = {}) =>
    JSON.parse((await run(`check --online --format json ${args}`.trim(), options)).stdout).files.flatMap((file) =>
      file.findings.map(({ line, rule, severity }) => `${file.path}:${line} ${rule} ${severity}`),
    );
  const asked = () => [...new Set(server.requests.splice(0).map(({ path }) => path))].sort();
  return { ...space, server, write, run, findings, asked };
}

it("reports dead and unverified links, and sums up on standard error", async () => {
  const { run, server } = await site({ "a.md": "[a](WEB/fine#top) [b](WEB/gone) WEB/wall WEB/fine WEB/{id}\n" });
  const { status, stdout, stderr } = await run("check --online --format concise");
  expect(status).toBe(1);
  expect(stdout).toContain(`"${server.url("/gone")}" is dead: the server answers 404 Not Found`);
  expect(stdout).toContain(`"${server.url("/wall")}" could not be verified: the server answers 403 Forbidden`);
  expect(stderr).toContain("checked 3 web addresses. Skipped 1 placeholder.");
  expect(server.log().filter((line) => line.includes("fine"))).toEqual(["HEAD /fine"]);
});

it("asks nothing without --online, or of a host that is not allowed", async () => {
  const { run, write, asked } = await site({ "a.md": "<WEB/gone>\n" });
  expect([(await run("check")).status, (await run("fix")).status]).toEqual([0, 0]);
  write({ ".proofmark.yaml": "" });
  expect(await run("check --online")).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("online.allow_hosts"),
  });
  expect(asked()).toEqual([]);
});

it("finds links of every form, and none in code or cut short by a placeholder", async () => {
  const text =
    '![a](WEB/1) <a href="WEB/2?a&amp;b">a</a> [c] `WEB/code` WEB/users/<id>\n\n[c]: WEB/3\n\n!!! note\n\n    WEB/4\n';
  const { findings, asked } = await site({ "a.md": text });
  expect(await findings("--rule dead-link")).toEqual([1, 1, 3, 7].map((line) => `a.md:${line} dead-link error`));
  expect(asked()).toEqual(["/1", "/2?a&b", "/3", "/4"]);
});

it("checks standard input", async () => {
  const { findings, server } = await site({});
  expect(await findings("-", { input: `${server.url("/gone")}\n` })).toEqual(["<stdin>:1 dead-link error"]);
});

it("makes no request for what a comment, a flag or the config silences", async () => {
  const quiet = "<!-- proofmark-disable dead-link -->\n\nWEB/commented WEB/wall\n";
  const config = '  ignore: "*/ignored"\noverrides:\n  - { files: old.md, rules: { dead-link: off } }\n';
  const { findings, asked } = await site({ "a.md": `WEB/wall WEB/ignored\n\n${quiet}`, "old.md": "WEB/old\n" }, config);
  expect([await findings("--disable dead-link"), asked()]).toEqual([[], []]);
  expect([await findings(), asked()]).toEqual([["a.md:1 unverified-link warning"], ["/wall"]]);
});

it.each(["error", "warning"])("keeps a doubt a warning when dead-link is set to %s", async (level) => {
  const { findings } = await site({ "a.md": "WEB/gone WEB/wall\n" }, `rules:\n  dead-link: ${level}\n`);
  expect(await findings()).toEqual([`a.md:1 dead-link ${level}`, "a.md:1 unverified-link warning"]);
});

it("does not call a link dead whose credentials it held back, nor print them", async () => {
  const { run } = await site({ "a.md": "[a](http://me:sesame@HOST/gone)\n" });
  const { status, stdout } = await run("check --online --format concise --disable secret");
  expect([status, stdout]).toEqual([0, expect.stringContaining("its credentials were not sent")]);
  expect(stdout).not.toContain("sesame");
});

it("records dead links in a baseline, and then asks only about new ones", async () => {
  const { run, write, findings, asked } = await site({ "a.md": "One WEB/old\n" });
  expect((await run("check --online --update-baseline")).stdout).toContain("Recorded 1 finding");
  asked();
  write({ "a.md": "Two WEB/new\n\nOne WEB/old\n" });
  expect([await findings("--no-cache"), asked()]).toEqual([["a.md:1 dead-link error"], ["/new"]]);
});

it("asks only about changed lines with --changed", async () => {
  const { commit, write, findings, asked } = await site({ "a.md": "WEB/old WEB/both\n", "b.md": "WEB/other\n" });
  commit();
  write({ "a.md": "WEB/old WEB/both\n\nWEB/both\n", "c.md": "WEB/new" });
  expect(await findings("--changed")).toEqual(["a.md:3 dead-link error", "c.md:1 dead-link error"]);
  expect(asked()).toEqual(["/both", "/new"]);
});

it("asks again only about doubts, unless --no-cache is given", async () => {
  const { run, findings, asked } = await site({ "a.md": "WEB/fine WEB/gone WEB/wall\n" });
  const first = await findings();
  asked();
  expect([await findings(), asked()]).toEqual([first, ["/wall"]]);
  expect([await findings("--no-cache"), asked()]).toEqual([first, ["/fine", "/gone", "/wall"]]);
  expect(await run("check --no-cache")).toMatchObject({ status: 2, stderr: expect.stringContaining("Add --online") });
});

it("points to --no-cache when a dead link comes from the cache", async () => {
  const { run, write } = await site({ "a.md": "WEB/fine WEB/gone\n" });
  expect((await run("check --online")).stderr).not.toContain("--no-cache");
  expect((await run("check --online")).stderr).toContain("2 from the cache (--no-cache asks again).");
  write({ "a.md": "WEB/fine\n" });
  expect((await run("check --online")).stderr).toContain("1 from the cache.");
});

it.each([
  ["--rule dead-link", "Add --online"],
  ["--online --rule unverified-link", "only where dead-link runs"],
])("refuses %s, which would ask about no link", async (flags, remedy) => {
  const { run } = await site({ "a.md": "WEB/gone WEB/wall\n" });
  expect(await run(`check ${flags}`)).toMatchObject({ status: 2, stderr: expect.stringContaining(remedy) });
});

it("says in words that a server speaks no HTTP, or no HTTPS", async () => {
  const { run } = await site({ "a.md": "WEB/garbled https://HOST/fine\n" });
  const { stdout } = await run("check --online --format concise");
  expect(stdout).toContain("the server's answer is not valid HTTP");
  expect(stdout).toContain("no secure connection could be made");
});

it("goes on when the cache cannot be written", async () => {
  const { run, path } = await site({ "a.md": "WEB/fine\n" });
  expect(await run("check --online", { env: { XDG_CACHE_HOME: path("a.md") } })).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("the link cache could not be written"),
  });
});

it("says once that the machine is offline, and calls no link dead", async () => {
  const { root } = workspace({ "a.md": "https://a.host.org https://b.host.org\n" });
  for (const name of ["XDG_CACHE_HOME", "XDG_CONFIG_HOME"]) vi.stubEnv(name, root);
  onTestFinished(() => void vi.unstubAllEnvs());
  const { report, notes, isOffline } = await runOnline(
    new Project({ cwd: root, flags: {} }),
    { paths: ["."], histories: [] },
    { environment: simulated({ isOnline: false }) },
  );
  expect([report.files[0].findings, isOffline]).toEqual([[], true]);
  expect(notes.filter((note) => note.includes("offline"))).toEqual([expect.stringContaining("2 web addresses")]);
});
