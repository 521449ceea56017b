import { expect, it } from "vitest";
import { check } from "../../src/index.ts";
import { describeRule } from "../support/rule-cases.ts";

describeRule("stripped-html", {
  options: { targets: "hugo" },
  reports: { "a tag named like a member of every object": "A <constructor>b</constructor> c.\n" },
});

it("reads an address of many megabytes that ends in a space and a word", () => {
  expect(check(`[a](http://e.org/${"a".repeat(12e6)} b)\n`, { only: ["broken-link"] }).findings).toEqual([]);
});
