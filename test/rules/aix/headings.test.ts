import { describeRule, md } from "../../support/rule-cases.ts";
import { describeAixRule } from "./support.ts";

describeAixRule("heading-structure", {
  repairs: {
    "sections that start at level 3": ["### Pack\n\n#### Cups\n\n### Go\n", "## Pack\n\n### Cups\n\n## Go\n"],
  },
  guesses: {
    "a late H1, with its siblings": ["Sure!\n\n# Pack\n\n## Cups\n\n# Go\n", "Sure!\n\n## Pack\n\n### Cups\n\n## Go\n"],
    "numbered H1s": ["# 1. Pack\n\nNow.\n\n# 2. Go\n", "## 1. Pack\n\nNow.\n\n## 2. Go\n"],
    "a second H1": ["# Trip\n\n# Pack\n", "# Trip\n\n## Pack\n"],
  },
  sound: {
    "a title under badges and a comment": "<!-- note -->\n\n![build](https://example.com/b.svg)\n\n# Trip\n",
    "a title under folded reasoning": "<details>\n<summary>Why</summary>\n\nBecause.\n\n</details>\n\n# Trip\n",
  },
});

describeRule("missing-title", {
  options: { profile: "aix" },
  reports: {
    "an answer with none": "Pack the cups.\n",
    "a title within a value": '---\nsummary: "cups, title: none"\n---\n\nPack.\n',
  },
  sound: {
    "a title in the front matter": "---\ntitle: Trip\n---\n\nPack.\n",
    "a title in JSON": '---\n{\n  "title": "Trip"\n}\n---\n\nPack.\n',
    "a quoted key": '---\n"title": Trip\n---\n\nPack.\n',
    "an empty text": "",
  },
});

describeAixRule("heading-style", {
  repairs: {
    underlines: ["Trip\n====\n\nPack\n----\n", "# Trip\n\n## Pack\n"],
    "a heading of two lines": ["A long\ntrip\n===\n", "# A long trip\n"],
    "closing hashes": ["## Pack ##\n", "## Pack\n"],
  },
  sound: { "a hash that is part of the name": "## Learn C#\n" },
});

describeAixRule("heading-emphasis", {
  repairs: {
    bold: ["## **Pack**\n", "## Pack\n"],
    "bold italics": ["## ***Pack***\n", "## Pack\n"],
    "a number and a colon outside": ["## 2. **Pack `it`**:\n", "## 2. Pack `it`:\n"],
  },
  sound: { "emphasis on one word": "## Pack *all* cups\n", "a dunder name": "## `__init__`\n" },
});

describeAixRule("bold-heading", {
  guesses: {
    "a label under a heading": ["## Tea\n\n**Uses**:\n\n- hot\n", "## Tea\n\n### Uses\n\n- hot\n"],
    "a label directly above its text": ["**Uses:**  \nDrink it.\n", "## Uses\n\nDrink it.\n"],
    "a label behind an emoji": ["🍵 **Uses**\n\nDrink it.\n", "## Uses\n\nDrink it.\n"],
    "numbered labels with the same parts, and an ending": [
      "**1. Green**\n\nMild.\n\n**Pros:**\n\n- a\n\n**2. Black**\n\nStrong.\n\n**Pros:**\n\n- b\n\n**Summary:**\n\nBoth.\n",
      "## 1. Green\n\nMild.\n\n### Pros\n\n- a\n\n## 2. Black\n\nStrong.\n\n### Pros\n\n- b\n\n## Summary\n\nBoth.\n",
    ],
    "labels counted at two levels": [
      "**A. Teas**\n\n**1. Green**\n\nMild.\n\n**2. Black**\n\nStrong.\n\n**B. Cups**\n\nRound.\n",
      "## A. Teas\n\n### 1. Green\n\nMild.\n\n### 2. Black\n\nStrong.\n\n## B. Cups\n\nRound.\n",
    ],
    "siblings with short texts": ["**Mon**\n\n1\n\n**Tue**\n\n2\n", "## Mon\n\n1\n\n## Tue\n\n2\n"],
    "a label that counts on from a real heading": [
      "## Step 1: Boil\n\nWait.\n\n**Step 2: Pour**\n\nSlowly.\n",
      "## Step 1: Boil\n\nWait.\n\n## Step 2: Pour\n\nSlowly.\n",
    ],
  },
  sound: {
    "a bold sentence": "**Never boil it dry.**\n\nIt cracks.\n",
    "a bold result": "The tea to buy is:\n\n**Sencha**\n\nIt is mild.\n",
    "a formula": "**v = d / t**\n\nSo it is fast.\n",
    "a signature": "Regards,\n\n**The kitchen**\n\nSecond floor\n",
    "a lead-in": "**Note:** it is hot.\n\nWait.\n",
    "bold that fills a wrapped line": "We prefer the\n**green kind**\nof tea.\n",
    "a label in a list item": "- **Uses:**\n  - hot\n",
  },
});

describeAixRule("enumerated-sections", {
  guesses: {
    "titles over text, bullets and code": [
      md`## Teas

1. **Green:**
   Steep it.

   - briefly

2. **Black** — strong.

   Steep it:

   '''sh
   if true; then
     
     brew
   fi
   '''
`,
      md`## Teas

### 1. Green

Steep it.

- briefly

### 2. Black

strong.

Steep it:

'''sh
if true; then
  
  brew
fi
'''
`,
    ],
    "items parted by unindented text": [
      "1. **Green**\n\nMild.\n\n2. **Black**\n\nStrong.\n",
      "## 1. Green\n\nMild.\n\n## 2. Black\n\nStrong.\n",
    ],
    "items under a label, with labels of their own": [
      "**Teas:**\n\n1. **Green**\n\n   Mild.\n\n   **Uses:**\n\n   - hot\n\n2. **Black**\n\n   Strong.\n",
      "## Teas\n\n### 1. Green\n\nMild.\n\n#### Uses\n\n- hot\n\n### 2. Black\n\nStrong.\n",
    ],
  },
  sound: {
    "lead-ins": "1. **Green:** mild.\n2. **Black:** strong.\n",
    "titles over bullets": "1. **Green**\n   - mild\n2. **Black**\n   - strong\n",
    "a list with one plain item": "1. **Green**\n\n   Mild.\n\n2. Black\n\n   Strong.\n",
  },
});
