const FENCE = "```";

export const SKILL = `---
name: proofmark
description: Check, repair, read and edit Markdown with the proofmark command. Use after writing a .md or .mdx file, to read or change one section of a long document, to rename a heading without breaking links, or to clean up or convert Markdown.
---

# proofmark

If \`proofmark\` is not on the PATH, run \`node_modules/.bin/proofmark\` from the project's root. If neither exists, tell the user. Never fetch it from a registry by name.

## After writing Markdown

${FENCE}sh
proofmark fix guide.md --format concise
proofmark check --changed --format concise
proofmark explain unclosed-fence
${FENCE}

\`fix\` repairs what it can prove and lists the rest. Mend those by hand, and read the file again before you edit it, since it may have changed. Exit code 1 means that errors remain, and 2 that the command was wrong. Do not turn a rule off to pass.

## Long documents

Read the outline and one section instead of the whole file.

${FENCE}sh
proofmark doc outline guide.md
proofmark doc read guide.md -c "Usage > Build" --raw
proofmark doc search guide.md "build"
proofmark doc write-section guide.md "Usage > Build" --stdin --brief <<'END'
Run \`make\`.
END
proofmark doc rename-heading guide.md "Build" "Build from source" --brief
${FENCE}

A write that would add an error is refused, and the reply says why. \`rename-heading\` also updates the links to the heading in other files.

## Other renderers

${FENCE}sh
proofmark check guide.md --target mkdocs --format concise
proofmark convert guide.md --to html
proofmark clean answer.md
${FENCE}

\`convert\` and \`clean\`, which tidies a chatbot's answer, print the result and leave the file as it is.
`;
