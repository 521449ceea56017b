import fc from "fast-check";
import { fromHtml } from "hast-util-from-html";
import { expect, test } from "vitest";
import { textIn } from "../../src/convert/hast.ts";
import { ignoreLoss } from "../../src/convert/loss.ts";
import { writeHtml } from "../../src/convert/to-html/write-html.ts";
import { convert } from "../../src/index.ts";
import { TARGETS } from "../../src/targets/targets.ts";
import { documentOf } from "./chat/support.ts";

test("keeps every word of any mix of dialects, between any two targets", () => {
  const pieces = [
    "W",
    "# W",
    "- W",
    "  - W",
    "1) W",
    "> W",
    "> [!TIP]",
    ":::note",
    ":::",
    "!!! tip",
    "    W",
    "```",
    "| W | W |",
    "| - | - |",
  ];
  const inline = [
    "{W}",
    "<W>",
    "<b>W",
    "</b>",
    "$W^2$",
    "[[W]]",
    "{{ W }}",
    "~~W~~",
    "<!-- W -->",
    "W[^1]",
    "[^1]: W",
    "<div>",
    "</div>",
    "",
    "",
  ];
  const target = fc.constantFrom(...TARGETS.map(({ id }) => id));
  const property = fc.property(
    fc.array(fc.constantFrom(...pieces, ...inline), { maxLength: 10 }),
    target,
    target,
    (lines, from, to) => {
      let count = 0;
      const input = `${lines.join("\n").replaceAll("W", () => `w${count++}x`)}\n`;
      const { text, losses } = convert(input, { from, to });
      const missing = (input.match(/w\d+x/g) ?? []).filter((word) => !text.includes(word));
      if (missing.length > 0) expect(losses, `${missing} in ${text}`).not.toEqual([]);
    },
  );
  fc.assert(property, { numRuns: 1500, seed: 4 });
}, 120_000);

test("a page's text stays text, wherever it stands", () => {
  const pieces = [..."*_`~[]()<>&#|\\!-+=:$ a1.", "```", "<b>", "&amp;", "[^1]", ":tada:", "{{", "}}", "$$"];
  const words = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 8 }).map((parts) => parts.join(""));
  const places = [
    "<p>@</p>",
    "<h2>@</h2>",
    "<ul><li>@</ul>",
    "<p>a<b>@</b>a",
    "<p><a href=b>@</a>",
    "<p><code>@</code>",
    "<table><tr><th>@<th>a</table>",
  ];
  const shown = (html: string): string => textIn(fromHtml(html)).replace(/\s/g, "");
  fc.assert(
    fc.property(words, fc.constantFrom(...places), (value, place) => {
      const html = place.replace("@", () => value.replaceAll("&", "&amp;").replaceAll("<", "&lt;"));
      const markdown = convert(html, { from: "html", to: "github" }).text.trimEnd();
      // As GitHub renders it. A second conversion would take `a**1**a` for arithmetic.
      expect(shown(writeHtml(documentOf(markdown), {}, ignoreLoss))).toBe(shown(html));
    }),
    { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 1000) },
  );
});
