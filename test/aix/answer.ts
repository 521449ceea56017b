/** Reaches Standard, and holds every element of section 5.3. */
export const ANSWER = `# Platforms

Use **graphs** or *crews* with \`run()\`, as [the guide](https://example.com/guide) says.[1]

## 1. Features

- Durable runs
  - Checkpoints
- Tools

Then:

1. Install it
2. Start it

---

| Platform | Open source |
| :--- | ---: |
| Graphs | Yes |
| Kit | No |

\`\`\`python
def hello():
    return 1
\`\`\`

## Sources

1. Platform manual — <https://example.com/manual>
`;
