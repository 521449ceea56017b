import fc from "fast-check";
import { expect, it } from "vitest";
import { clean, fix } from "../../../src/index.ts";
import { describeAixRule } from "./support.ts";

const [A, B] = ["https://a.example/x", "https://b.example/y"];
const sources = (...entries) => `\n\n## Sources\n\n${entries.map((entry, at) => `${at + 1}. ${entry}\n`).join("")}`;

describeAixRule("citation-style", {
  guesses: {
    "ChatGPT's groups, each source once": [
      `Up. ([Wire][1], [Post][2]) Down ([Wire][1]).\n\n[1]: ${A} "Prices *rise*"\n[2]: ${B} "Post: a fall"\n`,
      `Up.[1][2] Down[1].${sources(`Prices \\*rise\\*, Wire — ${A}`, `Post: a fall — ${B}`)}`,
    ],
    "a site's name in brackets, in a table": [
      `| a |\n| --- |\n| up ([a.example](${A})) |\n`,
      `| a |\n| --- |\n| up[1] |${sources(A)}`,
    ],
    "links that a chatbot marked as its own": [
      `Up ([Wire](${A}?utm_source=openai)) and down【4†Post】(${B}).\n`,
      `Up[1] and down[2].${sources(`Wire — ${A}?utm_source=openai`, `Post — ${B}`)}`,
    ],
    "linked numbers": [
      `Up[[1]](${A}), down<sup>[2](${B})</sup>, up [1](${A}).\n`,
      `Up[1], down[2], up[1].${sources(A, B)}`,
    ],
    "Copilot's carets": [`Up[^1^][1].\n\n[1]: ${A} ""\n`, `Up[1].${sources(A)}`],
    "two numbers that parse as one link, beside an index": [
      `Up.[1][2] Take x[1].\n\n[1]: ${A}\n[2]: ${B}\n`,
      `Up.[1][2] Take x[1].${sources(A, B)}`,
    ],
    "footnotes that cite, and not one that explains": [
      `Up[^1].[^why]\n\n[^1]: ${A}\n\n[^2]: Almanac (2020).\n\n[^why]: It rained.\n`,
      `Up[1].[^why]\n\n[^why]: It rained.${sources(A, "Almanac (2020).")}`,
    ],
    "Perplexity's lines, with text after them": [
      `Tea is old[1][2].\n\nCitations:\n[1] ${A}\n[2] ${B}\n\nShared today.\n`,
      `Tea is old[1][2].${sources(A, B)}\nShared today.\n`,
    ],
    "numbers with gaps": [
      `Old.[2] New.[7]\n\n**Sources:**\n\n- [2] ${A}\n- [7] ${B}\n`,
      `Old.[2] New.[3]\n\n## Sources\n\n2. ${A}\n3. ${B}\n`,
    ],
    "additions to a list": [
      `Old.[1] Same ([a.example](${A})). New ([b.example](${B})), too[1, 1].${sources(`Wire — ${A}`).replace("Sources", "References")}\n## After\n`,
      `Old.[1] Same[1]. New[2], too[1].${sources(`Wire — ${A}`, B)}\n## After\n`,
    ],
    "an ordinary link that shares a definition": [
      `Up ([Wire][1]). Read [the report][2].\n\n[1]: ${A}\n[2]: ${B}\n`,
      `Up[1]. Read [the report](${B}).${sources(`Wire — ${A}`)}`,
    ],
  },
  reports: {
    "a number with no source": "Tea is old.[1]\n",
    "a habit of them": "Tea is old[1]. It is green[1]. It is cheap[1].\n",
    "a number past the list": `Old.[1] New.[2]${sources(A)}`,
  },
  sound: {
    "the canonical form": `Old.[1]${sources(`Wire — ${A}`)}`,
    "an interval": `Old.[1] It lies in [1, 2].${sources(A, B)}`,
    indexing: "Take x[1], items[0] and grid[1][2]. Then values[1]. Or f(n)[1].\n",
    "a link in brackets": `It is old ([docs](${A})).\n`,
    "a number that is linked": `See issue [12](${A}).\n`,
    "a footnote that explains": "Old.[^1]\n\n[^1]: It rained.\n",
    "references that nothing cites": `Old.\n\n## References\n\n- ${A}\n`,
  },
});

it("never credits a source with the claim of a marker that has none", () => {
  expect(clean(`Old.[1] New ([a.example](${A})).\n`).text).toBe(`Old.[1] New[2].\n\n## Sources\n\n2. ${A}\n`);
});

it("keeps the number of a marker whose source is listed, and drops the others", () => {
  const answer = `Old.[web:1][web:2] New.[web:9]${sources(A, B)}`;
  expect(fix(answer).text).toBe(`Old.[1][2] New.${sources(A, B)}`);
});

it("writes no list for debris that carries no source", () => {
  expect(clean("Old.\uE200cite\uE202turn0search1\uE201 New.[cite: 3]\n").text).toBe("Old. New.\n");
});

it("reads a marker's source before the marker is stripped", () => {
  expect(clean(`Up [oai_citation:0‡Wire](${A}).\n`).text).toBe(`Up[1].${sources(`Wire — ${A}`)}`);
});

it("keeps each claim with its own source, however the forms are mixed", () => {
  const forms = [
    (n, url) => [` ([Site][${n}])`, `[${n}]: ${url} "Title ${n}"`],
    (n, url) => [`[^${n}]`, `[^${n}]: ${url}`],
    (n, url) => [`[${n}]`, `[${n}]: ${url}`],
    (n, url) => [`[[${n}]](${url})`],
    (n, url) => [` [oai_citation:${n}‡Site](${url})`],
    (n, url) => [`【${n}†Site】(${url})`],
  ];
  const claims = fc.uniqueArray(fc.tuple(fc.integer({ min: 1, max: 40 }), fc.constantFrom(...forms)), {
    selector: ([n]) => n,
    minLength: 1,
  });
  fc.assert(
    fc.property(
      claims,
      fc.constantFrom("\n", "\n\n"),
      fc.constantFrom("", "\n", "\n\nBye.\n"),
      (chosen, gap, ending) => {
        const parts = chosen.map(([n, form]) => form(n, `https://s.example/${n}`));
        const prose = chosen.map(([n], at) => `Claim${n} holds.${parts[at][0]}`).join(" ");
        const definitions = parts
          .flatMap(([, definition]) => definition ?? [])
          .sort()
          .reverse();
        const { text } = clean(
          `${prose}\n\n${definitions.join(definitions.some((line) => line[1] === "^") ? "\n\n" : gap)}${ending}`,
        );
        for (const [n] of chosen) {
          const [, cited] = new RegExp(`Claim${n} holds\\.\\[(\\d+)\\]`).exec(text);
          expect(text).toMatch(new RegExp(`^${cited}\\. .*https://s\\.example/${n}$`, "m"));
        }
        expect(clean(text).text).toBe(text);
      },
    ),
    { seed: 5, numRuns: 200 },
  );
});

it("keeps the space before a marker that opens a bold sentence", () => {
  expect(clean("Cheap. [cite_start]**It** is **fast [cite: 1]**.\n").text).toBe("Cheap. **It** is **fast**.\n");
});

it("leaves an answer that is JSON as it is", () => {
  const answer = '[\n\n    "He said “hi”"\n]';
  expect(clean(answer).text).toBe(answer);
});
