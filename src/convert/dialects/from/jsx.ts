import { prefixOf } from "../../../document/containers.ts";
import type { Document } from "../../../document/document.ts";
import { type Edit, replace } from "../../../document/edit.ts";
import { VOID_ELEMENTS } from "../../../document/html.ts";
import { isBlank } from "../../../document/lines.ts";
import { firstLineOf } from "../../../document/prose.ts";
import type { Span } from "../../../document/span.ts";
import type { NodeOf } from "../../../document/tree.ts";
import { quoted } from "../../../engine/wording.ts";
import { percentEncode } from "../../addresses.ts";
import type { Lose } from "../../loss.ts";
import { asLiteral } from "../../markdown.ts";

type Element = NodeOf<"mdxJsxFlowElement" | "mdxJsxTextElement">;

/** What stands in place of an element's two tags. */
type Tags = readonly [opening: string, closing: string];

const HTML_NAMES: Readonly<Record<string, string>> = { className: "class", htmlFor: "for" };
const CALLOUT_COMPONENT = /^(?:Aside|Admonition|Callout|Note|Tip|Info|Warning|Caution|Danger)$/;

/** An HTML element stays one. A component's tags go, and its content stays. */
export function rewriteElement(document: Document, element: Element, lose: Lose): Edit[] {
  const { children, name } = element;
  const whole = { start: firstLineOf(document, element).start, end: element.end };
  const [opening, closing] = /^[a-z][\w-]*$/.test(name ?? "") ? htmlTags(element, lose) : componentTags(element, lose);
  const [first, last] = [children[0], children.at(-1)];
  if (element.type === "mdxJsxTextElement" || (first && last && !spansLines(document, whole))) {
    if (!first || !last) return [replace(whole, opening + closing)];
    return [
      replace({ start: whole.start, end: first.start }, opening.replace(/\*\*$/, "** ").replace(/^:::.*/, "")),
      replace({ start: last.end, end: whole.end }, closing.replace(/^:::+/, "")),
    ];
  }

  // Markdown needs a blank line on each side of a tag, where MDX needs none.
  const prefix = prefixOf(document, element);
  const gap = `\n${prefix.trimEnd()}\n${prefix}`;
  const { lines } = document;
  const touches = (number: number, sibling: number): boolean =>
    element.parent?.children[element.index + sibling] !== undefined && !isBlank(lines.get(number).text);
  const above =
    touches(lines.numberAt(whole.start) - 1, -1) &&
    element.parent?.children[element.index - 1]?.type !== "mdxJsxFlowElement"
      ? `\n${prefix}`
      : "";
  const below = touches(lines.numberAt(whole.end - 1) + 1, 1) ? `\n${prefix.trimEnd()}` : "";
  if (!first || !last)
    return [replace(whole, above + opening + (opening.startsWith(":") ? `\n${prefix}` : "") + closing + below)];
  const holdsOnlyHtml = opening.startsWith("<") && children.every(({ type }) => type === "mdxJsxFlowElement");
  const inner = holdsOnlyHtml || opening.startsWith(":") ? `\n${prefix}` : gap;
  const body = { start: firstLineOf(document, first).start, end: last.end };
  const column = " ".repeat(
    Math.max(0, body.start - lines.at(body.start).start - prefix.length) * Number(first.type === "code"),
  );
  return [
    replace({ start: whole.start, end: body.start }, above + (opening && opening + inner) + column),
    replace({ start: body.end, end: whole.end }, (closing && inner + closing) + below),
  ];
}

function spansLines(document: Document, at: Span): boolean {
  return document.slice(at).includes("\n");
}

function literalsOf({ attributes }: Element): Map<string, string | undefined> {
  return new Map(
    attributes.map((attribute) => {
      if (attribute.type !== "mdxJsxAttribute") return ["...", undefined];
      const { name, value } = attribute;
      if (typeof value !== "object" || value === null) return [name, value ?? ""];
      const code = value.value.trim();
      const literal = /^(?:require\()?(["'`])((?:(?!\1|\$\{)[^\\])*)\1(?:\)(?:\.default)?)?$|^(\d+)$/.exec(code);
      return [name, name === "style" ? styleOf(code) : (literal?.[2] ?? literal?.[3])];
    }),
  );
}

/** An object of plain values, as CSS. */
function styleOf(code: string): string | undefined {
  const entry = /["']?(?<![\w-])([\w-]+)["']?\s*:\s*(?:(["'])(.*?)\2|(-?[\d.]+))\s*,?/g;
  if (code.replace(entry, "").replace(/\s/g, "") !== "{}") return undefined;
  const declarations = [...code.matchAll(entry)].map(([, key = "", , text, number]) => {
    const hasUnit =
      number !== undefined && number !== "0" && !/opacity|zIndex|flex|fontWeight|lineHeight|order/.test(key);
    return `${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}: ${text ?? number}${hasUnit ? "px" : ""}`;
  });
  return declarations.join("; ");
}

function htmlTags(element: Element, lose: Lose): Tags {
  const name = element.name ?? "";
  const attributes = [...literalsOf(element)].map(([key, value]) => {
    if (value === undefined) {
      lose(element, `The attribute ${key} of <${name}> is JavaScript, and was dropped`);
      return "";
    }
    return ` ${HTML_NAMES[key] ?? key}${
      value &&
      `="${value
        .replaceAll("&", "&amp;")
        .replaceAll('"', "&quot;")
        .replace(/(?<!\s)\s*\n\s*/g, " ")}"`
    }`;
  });
  return VOID_ELEMENTS.has(name)
    ? [`<${name}${attributes.join("")} />`, ""]
    : [`<${name}${attributes.join("")}>`, `</${name}>`];
}

function componentTags(element: Element, lose: Lose): Tags {
  const { name, children } = element;
  if (!name) return ["", ""];
  const literals = literalsOf(element);
  const plain = (key: string): string | undefined =>
    asLiteral(literals.get(key)?.replace(/\s+/g, " ") ?? "") || undefined;
  const title = plain("title") ?? plain("label") ?? (name === "TabItem" ? plain("value") : plain("text"));
  if (CALLOUT_COMPONENT.test(name) && element.type === "mdxJsxFlowElement") {
    const type = /^(?:Aside|Admonition|Callout)$/.test(name) ? (literals.get("type") ?? "note") : name.toLowerCase();
    return [`:::${type}${title ? `[${title}]` : ""}`, ":::"];
  }
  const address = percentEncode(literals.get("href") ?? literals.get("to") ?? "", /[\s()]/g);
  if (address && !title && element.type === "mdxJsxTextElement") return ["[", `](${address})`];
  const kept = children.length > 0 || title ? "only its text is kept" : "it was dropped";
  lose(element, `The component ${quoted(`<${name}>`)} has no equivalent, so ${kept}`);
  const label = title && (address ? `[${title}](${address})` : `**${title}**`);
  return [[label, children.length === 0 && plain("description")].filter(Boolean).join(": "), ""];
}
