import { PROFILE_RULES, PROFILES } from "../../src/rules/profiles.ts";

export const RULE_EXAMPLES = PROFILE_RULES.flatMap((rule) => {
  const [profile] = [...PROFILES].find(([, { rules }]) => rules.includes(rule));
  // A token budget needs a function, which cannot be sent to a browser.
  const examples = rule.examples.filter(({ style }) => !style?.maxFileTokens && !style?.maxSectionTokens);
  return examples.flatMap(({ bad, good, path, style, target }) =>
    [bad, good].map((text) => ({ rule: rule.id, text, options: { profile, path, style, targets: target } })),
  );
});

/** Each has something on which micromark, left alone, differs from satteri. */
export const MARKDOWN = {
  "task items": "- [ ] **Label: **text\n- [x]   `code` and more\n",
  "addresses found after parsing": "See [www.example.com/a_b and \\_me@example.com &amp; **more **text.\n",
  "an address in a quote of two lines": "> One\n> [https://example.com/a &copy; two\n",
  "a list after indented code": "    code\n2. two\n3. three\n",
  "character references": "# Caf&eacute; &notin; &#x1F600;\n\n[a](#caf%C3%A9) [b](#café--)\n",
  "a BOM and CRLF": "\uFEFF##Big plan\r\n\r\n| a | b |\r\n|---|\r\n| 😀 | 材料 |\r\n",
  footnotes: "One[^a] and two[^b].\n\n[^a]: First.\n\n    More.\n",
};

const PAGES = "Some words of a long page.\n\n".repeat(200);

export const MDX = {
  "sound elements": 'import { Tab } from "./tab.js";\n\n<Tab a={{ b: 1 }} {...props}>\n\n# Title\n\n</Tab>\n',
  "elements alone on a line": "<span>One</span> {1}\n\n<table>\n  <th>A</th>\n  <th>B</th>\n</table>\n",
  "a statement with a blank line": "export const a = {\n\n  b: 1,\n};\n\n{a.b}\n",
  "prose that starts like a statement": "import the data first.\n\nThen go on.\n",
  "a statement of another language": "import SwiftUI\n\nstruct Bar\n \nstruct Row {\n",
  "errors far apart": `One {a b}\n\n${PAGES}<!-- two -->\n\n${PAGES}Three <3\n`,
  "an element of many pages": `<Tab>\n\n${PAGES}</Tab>\n`,
  "an expression of many pages": `{/* }\n\n${PAGES}*/}\n`,
  "braces inside JavaScript":
    '{"}"} {/}/} {1 /* } */} {`${1}}`} {1 // }\n}\n\n<a {...{ b: [{ c: 1 }] }} d={() => {}} />\n',
  "attribute lists of another dialect": "# One\n{: #one}\n\nText {a b}\n\n# Two\n{: #two}\n",
  "a comment": "One <!-- two --> three\n",
  "a bare angle bracket": "😀 Keep it <5 ms, or <= 7.\n",
  "a link in angle brackets": "See <https://example.com/a> or <me@example.com>.\n",
  "a placeholder": "Run it with <name> and <other>.\n",
  "a placeholder in a heading": "# The <name> option\n",
  "an unclosed element": "<Tabs>\n\nText\n",
  "a void element": "One<br>two\n\n<img src=a.png>\n",
  "a stray closing tag": "Text\n\n</div>\n",
  "crossed tags": "<a>\n<b>\n</a>\n</b>\n",
  "a closing tag in a paragraph": "<div>\nText</div>\n",
  "a closing tag in a list": "<Tab>\n- é\n  </Tab>\n",
  "braces that hold no JavaScript": "Use {a b} and {c: 1, d: 2}.\n",
  "an unclosed brace": "One { two\n",
  "a heading id": "# Title {#id}\n",
  "a slip in JavaScript": "{items.map((item) => item item)}\n",
  "an undeclared name": "Hello {name}.\n",
};
