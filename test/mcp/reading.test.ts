import { expect, test } from "vitest";
import { GITHUB_TOKEN, PRIVATE_KEY_BODY, privateKey } from "../support/secrets.ts";
import { crlf, GUIDE, hashIn, serving } from "./support.ts";

test("outlines, reads and searches a file with CRLF, a BOM and emoji", async () => {
  const { ask, blocks, refusal, run } = await serving({
    "g.md": `\uFEFF${crlf(GUIDE)}`,
    "d/e.md": "",
    "d/x.txt": "make",
  });
  const { hash } = JSON.parse(run("doc stats g.md").stdout);
  expect(await ask("outline", { path: "g.md", depth: 2 })).toBe(
    `hash=${hash} tokens=29\nlines tokens heading\n1-15 29 # Guide 🎉\n5-12 16 ## Build\n13-15 6 ## Ship`,
  );
  expect(await ask("outline", { path: "." })).toBe("2 files:\nd/e.md\ng.md");
  expect(await blocks("read", { path: "g.md", section: "Build > Flags" })).toEqual([
    `hash=${hash} lines 9-12 of 15`,
    crlf("### Flags\n\nNone.\n\n"),
  ]);
  expect(await blocks("read", { path: "g.md", start_line: 15, end_line: 99 })).toEqual([
    `hash=${hash} lines 15-15 of 15`,
    "Tag it.\r\n",
  ]);
  expect(await ask("read", { path: "d/e.md", start_line: 1 })).toContain("It is empty.");
  expect(await ask("search", { query: "👩‍💻 MAKE" })).toBe(
    "1 match in 2 files searched.\ng.md § Build\n7: Run 👩‍💻 make.",
  );

  expect(await refusal("read", { path: "g.md", section: "Biuld" })).toMatch(
    /Nearest: "Build".* outline lists the sections/,
  );
  expect(await refusal("read", { path: "g.md", start_line: 16 })).toContain("it has 15 lines, so there is no line 16");
  expect(await refusal("read", { path: "g.md", start_line: 5, end_line: 2 })).toContain("before they start");
  expect(await refusal("read", { path: "g.md", section: "Ship", start_line: 1 })).toContain("not both");
  expect(await refusal("read", { path: "d" })).toBe("d: it is a folder. Name a file.");
  expect(await refusal("search", { query: "a", paths: ["dd"] })).toContain("dd: no such file or folder.");
});

test.each([
  ["CRLF", crlf(`${GUIDE}${"🎉".repeat(40)}\nEnd`)],
  ["CR", GUIDE.replaceAll("\n", "\r")],
])("following each cut gives the whole of a file with %s", async (_, text) => {
  const { blocks } = await serving({ "g.md": text });
  for (const budget of [1, 7]) {
    let [whole, next] = ["", {}];
    while (next) {
      const [header, page] = await blocks("read", { path: "g.md", budget, ...next });
      expect(page.isWellFormed()).toBe(true);
      whole += page;
      const words = header.split("For the rest")[1]?.matchAll(/(\w+)=(\d+)/g);
      next = words && Object.fromEntries([...words].map(([, key, value]) => [key, Number(value)]));
    }
    expect(whole).toBe(text);
  }
});

test("caps long lists and texts, and the offset gives the rest", async () => {
  const text = Array.from({ length: 400 }, (_, index) => `## Part ${index}\n\n[needle](#gone)\n\n`).join("");
  const { ask, blocks } = await serving({
    "a.md": text,
    "wide.md": `${"word ".repeat(30_000)}pin${" word".repeat(99)}\n`,
  });
  for (const [tool, input, row] of [
    ["outline", { path: "a.md" }, /^\d+-\d+ /gm],
    ["search", { query: "needle" }, /^\d+: /gm],
    ["check", { paths: ["a.md"] }, /^\d+:\d+ error/gm],
  ]) {
    const rows = [];
    for (let offset = 0; !Number.isNaN(offset); ) {
      const reply = await ask(tool, { ...input, offset });
      expect(reply.length).toBeLessThan(7000);
      rows.push(...reply.match(row));
      offset = Number(/offset=(\d+)/.exec(reply)?.[1]);
    }
    expect([rows.length, new Set(rows).size]).toEqual([400, 400]);
  }
  expect(await ask("search", { query: "pin" })).toMatch(/^1: ….{50,70}pin.{50,70}…$/m);
  expect((await ask("read", { path: "wide.md", budget: 1e9 })).length).toBeLessThan(61_000);
  const [note, first] = await blocks("convert", { path: "wide.md", to: "html" });
  const offset = Number(/offset=(\d+)/.exec(note)[1]);
  expect(first).toHaveLength(offset);
  expect((await blocks("convert", { path: "wide.md", to: "html", offset }))[0]).toMatch(/^Cut, /);
});

test("shows a secret only in text that may be written back", async () => {
  const text = `# Key ${GITHUB_TOKEN}\n\n##Use ${GITHUB_TOKEN}\n\n${privateKey(PRIVATE_KEY_BODY)}\n`;
  const { ask, refusal } = await serving({ "a.md": text, "b.md": GUIDE });
  const read = await ask("read", { path: "a.md" });
  expect(read).toContain(text);
  const replies = [
    await ask("outline", { path: "a.md" }),
    await ask("search", { query: GITHUB_TOKEN.slice(-8) }),
    await ask("check", {}),
    await refusal("read", { path: "a.md", section: GITHUB_TOKEN }),
    await refusal("edit", { path: "b.md", action: "insert", content: `\n${GITHUB_TOKEN}` }),
    await ask("edit", { path: "a.md", action: "delete", start_line: 6, if_match: hashIn(read), dry_run: true }),
    await ask("fix", { paths: ["a.md"] }),
  ];
  for (const reply of replies) expect(reply).not.toContain(GITHUB_TOKEN.slice(6, 16));
});
