import { describeRule } from "../support/rule-cases.ts";

describeRule("stripped-html", {
  options: { targets: "hugo" },
  reports: { "a tag named like a member of every object": "A <constructor>b</constructor> c.\n" },
});
