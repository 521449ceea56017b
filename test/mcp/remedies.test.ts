import { expect, test } from "vitest";
import { GUIDE, serving } from "./support.ts";

test("a remedy names the tools' arguments, and no flag or verb of the command", async () => {
  const { ask, refusal } = await serving({
    ".git/HEAD": "",
    "a.md": `${GUIDE}\n> ## Quoted\n`,
    "route.md": "[s](/docs/a#ship)\n",
    "latin.csv": Buffer.from("a,b\né,2\n", "latin1"),
  });
  const edit = (input) => ({ path: "a.md", ...input });
  const cases = [
    [refusal, "read", edit({ section: "Nowhere at all" }), " outline lists the sections"],
    [refusal, "read", edit({ section: "Quoted" }), "its lines with start_line and if_match"],
    [refusal, "edit", edit({ action: "write", section: "Shipp", content: "x" }), "give create: true"],
    [refusal, "edit", edit({ action: "rename", section: "Ship", title: "### Go" }), "or use the move action"],
    [ask, "edit", edit({ action: "rename", section: "Ship", title: "Go", dry_run: true }), "with stub: true"],
    [refusal, "convert", { path: "latin.csv", to: "markdown" }, "with the encoding argument"],
    [refusal, "convert", { path: "latin.csv", to: "markdown", encoding: "utf-8" }, "with the encoding argument"],
    [refusal, "convert", { text: "x" }, 'such as to: "html"'],
    [refusal, "convert", { text: "x", to: "html", output: "x.pdf" }, "give to: pdf"],
  ];
  for (const [call, tool, input, remedy] of cases) {
    const reply = await call(tool, input);
    expect(reply).toContain(remedy);
    expect(reply).not.toMatch(/ --[a-z]|"proofmark /);
  }
});
