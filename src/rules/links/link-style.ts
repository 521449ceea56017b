import { bodiesOf } from "../../document/bodies.ts";
import type { Document } from "../../document/document.ts";
import { type Edit, insert, remove, replace } from "../../document/edit.ts";
import { destination } from "../../document/links.ts";
import { type NodeOf, plainText } from "../../document/tree.ts";
import { layout } from "../../engine/fix.ts";
import { defineRule, type RuleContext } from "../../engine/rule.ts";
import { oneOf } from "../../engine/rule-options.ts";
import { counted } from "../../engine/wording.ts";

export const linkStyle = defineRule({
  id: "link-style",
  aliases: ["MD054", "link-image-style"],
  severity: "error",
  cause: "other",
  fixes: ["layout"],
  concerns: "style",
  summary: "Links that are not written as `link_style` says",
  why: "Off until that is set to `inline` or `reference`. A definition goes once its last use is inlined. Images, and links within the page, stay as they are.",
  options: { linkStyle: oneOf("Addresses in place, or in definitions at the end", ["inline", "reference"]) },
  examples: [
    {
      style: { linkStyle: "reference" },
      bad: "Read [the guide](https://example.com).\n",
      good: "Read [the guide][the-guide].\n\n[the-guide]: https://example.com\n",
    },
  ],
  // Links share definitions, so all of a document's change in one fix.
  check(context) {
    if (context.options.linkStyle === "inline") checkReferences(context);
    if (context.options.linkStyle === "reference") checkInlineLinks(context);
  },
});

function textEnd(link: NodeOf<"link" | "linkReference">, { text }: Document): number {
  return text.indexOf("]", link.children.at(-1)?.end ?? link.start) + 1;
}

function checkReferences({ document, report }: RuleContext): void {
  const usable = document.nodes("definition").filter((definition) => !document.hasDialect(definition));
  const definitions = new Map(usable.toReversed().map((definition) => [definition.identifier, definition]));
  const links = document.nodes("linkReference").filter(({ identifier }) => definitions.has(identifier));
  const [first] = links;
  if (!first) return;
  const edits: Edit[] = links.map((link) =>
    replace(
      { start: textEnd(link, document), end: link.end },
      `(${destination(definitions.get(link.identifier) ?? { url: "" })})`,
    ),
  );

  const spent = new Set(links.map(({ identifier }) => identifier));
  for (const { identifier } of document.nodes("imageReference")) spent.delete(identifier);
  // The body of a callout may use a definition too, and is not edited.
  const removable =
    bodiesOf(document).length > 0
      ? []
      : usable.filter(({ identifier, parent }) => spent.has(identifier) && parent?.type === "root");
  const { lines } = document;
  const removed = new Set(removable.flatMap((definition) => lines.covering(definition).map(({ number }) => number)));
  for (const number of [...removed]) {
    if (removed.has(number - 1) || number === 1 || !lines.isBlank(number - 1)) continue;
    let after = number;
    while (removed.has(after)) after++;
    if (lines.isBlank(after)) removed.add(number - 1);
  }
  for (const number of removed) edits.push(remove(lines.whole(number)));
  report({
    at: first,
    message: `The house style has inline links, and ${counted(links.length, "link here uses", "links here use")} a reference`,
    fix: layout("Inline the links", edits),
  });
}

function checkInlineLinks({ document, report }: RuleContext): void {
  const links = document
    .nodes("link")
    .filter((link) => document.text[link.start] === "[" && !link.url.startsWith("#") && !document.hasDialect(link));
  const [first] = links;
  if (!first) return;
  const labels = new Map(
    document.nodes("definition").map((definition) => [destination(definition), definition.label ?? ""]),
  );
  // A new label must not turn bracketed text into a link.
  const taken = new Set(
    [...document.text.matchAll(/\[([^[\]\n]{1,60})\](?!\()/g)].map(([, label = ""]) => label.toLowerCase()),
  );
  let added = "";
  const edits = links.map((link) => {
    const address = destination(link);
    if (!labels.has(address)) {
      const stem = (
        plainText(link)
          .toLowerCase()
          .match(/[\p{L}\p{N}]+/gu) ?? ["link"]
      )
        .slice(0, 4)
        .join("-");
      let label = stem;
      for (let count = 2; taken.has(label); count++) label = `${stem}-${count}`;
      taken.add(label);
      labels.set(address, label);
      added += `[${label}]: ${address}\n`;
    }
    return replace({ start: textEnd(link, document), end: link.end }, `[${labels.get(address)}]`);
  });
  const { text, root } = document;
  const gap = `${text.endsWith("\n") ? "" : "\n"}${root.children.at(-1)?.type === "definition" ? "" : "\n"}`;
  if (added !== "") edits.push(insert(text.length, gap + added));
  report({
    at: first,
    message: `The house style has reference links, and ${counted(links.length, "link here is", "links here are")} inline`,
    fix: layout("Move the addresses to definitions", edits),
  });
}
