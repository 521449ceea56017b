import { defineRule } from "../../engine/rule.ts";
import { checkSyntax } from "./malformed-links.ts";
import { checkAddresses } from "./wrong-addresses.ts";

export const brokenLink = defineRule({
  id: "broken-link",
  counterparts: { MD011: ["no-reversed-links"] },
  severity: "error",
  cause: "other",
  fixes: ["repair", "guess"],
  summary: "Link syntax that makes no link, or the wrong one",
  why: "A gap, a space in the address or swapped brackets leave the syntax on the page. A web address without `https://` is a relative link, and a bare address runs on into Chinese, Japanese or Korean text up to the next space.",
  advice: "Write `[text](https://address)`, with no space between or inside the brackets.",
  origin: "a link's brackets or address mistyped",
  examples: [
    { bad: "See [the guide] (https://example.com).\n", good: "See [the guide](https://example.com).\n" },
    { bad: "See [the guide](www.example.com).\n", good: "See [the guide](https://www.example.com).\n" },
    { bad: "表格在 https://example.com/a，填好后发送。\n", good: "表格在 <https://example.com/a>，填好后发送。\n" },
  ],
  check(context) {
    checkSyntax(context);
    checkAddresses(context);
  },
});
