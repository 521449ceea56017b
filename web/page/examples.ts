export interface Example {
  readonly title: string;
  readonly description: string;
  readonly profile: string;
  readonly target?: string;
  readonly text: string;
}

const CHATBOT_ANSWER = `# **Choosing a database for a small app**
Here\u2019s a side\u2011by\u2011side look at three options.

### ⚡ The short answer
* Start with **SQLite** if one server is enough.

* Move to __PostgreSQL__ when many clients write.

* Add DuckDB for \u201Creporting\u201D queries.

***
## ⚖️ Comparison
Database | Embedded | Many writers
---|---|---
SQLite | ✔ | ✘
PostgreSQL | ✘ | ✔
DuckDB | ✔ | ✘

**Next steps**

1. Create the file.
1. Turn on write-ahead logging:

\`\`\`sql
PRAGMA journal_mode = WAL;
\`\`\`
`;

const BROKEN_README = `# Tidewatch

##Install

Run this **once **on each machine:

\`\`\`sh
npm install tidewatch
\`\`\`

## Options

| Option | Default | Meaning |
| --- | --- |
| \`port\` | 8080 | Where it listens |
| \`unit\` | \`m\` | The unit of height |

See (the guide)[https://example.com/guide] and [how to install](#instal).
`;

const MDX_PAGE = `# Limits

Keep each request <5 MB, and name it like {project name}.

<!-- Check these figures -->

The first line<br>and the second. More at <https://example.com/limits>.
`;

const AGENT_FILE = `# Working in this repository

**Always** run the tests before you commit. *Never* edit generated files.

---

| Command          | What it does                   |
| :--------------- | :----------------------------- |
| \`npm test\`       | **Runs** the unit tests        |
| \`npm run lint\`   | **Checks** the style           |

---

The style guide is at [https://example.com/style](https://example.com/style).
`;

export const EXAMPLES: readonly Example[] = [
  {
    title: "Chatbot answer",
    description: "Emoji, check marks and loose lists, made uniform",
    profile: "aix",
    text: CHATBOT_ANSWER,
  },
  {
    title: "Broken README",
    description: "Only what GitHub would render wrong",
    profile: "recommended",
    text: BROKEN_README,
  },
  {
    title: "Page for MDX",
    description: "Plain prose that fails an MDX build",
    profile: "recommended",
    target: "mdx",
    text: MDX_PAGE,
  },
  { title: "Agent instructions", description: "The same content in fewer tokens", profile: "agent", text: AGENT_FILE },
];
