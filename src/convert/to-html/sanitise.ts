import type { Element, Root } from "hast";
import { type Schema, sanitize } from "hast-util-sanitize";
import { quoted } from "../../engine/wording.ts";
import { addressesInSet, EMBEDDED_IMAGE, LINK_SCHEMES, MEDIA_SCHEMES, normalised, schemeOf } from "../addresses.ts";
import { attribute, elementsIn, replaceElements } from "../hast.ts";
import type { LoseNode } from "../loss.ts";

export const ALLOWED_TAGS = `a abbr audio b bdi bdo blockquote br caption cite code col colgroup dd del details dfn div
  dl dt em figcaption figure h1 h2 h3 h4 h5 h6 hr i img input ins kbd li mark ol p picture pre q rp rt ruby s samp section
  small source span strike strong sub summary sup table tbody td tfoot th thead time tr tt u ul var video wbr`.split(
  /\s+/,
);

/** Removed with their content, which is not text for a reader. */
const STRIPPED_TAGS = "script style template svg iframe noembed noframes title".split(" ");
const NOT_EMBEDDED = /^(?!data:)/;
const CELL = ["colSpan", "rowSpan", "scope", "vAlign"];
const IN_TABLE = ["table"];

const SCHEMA: Schema = {
  tagNames: ALLOWED_TAGS,
  strip: STRIPPED_TAGS,
  ancestors: { tbody: IN_TABLE, td: IN_TABLE, tfoot: IN_TABLE, th: IN_TABLE, thead: IN_TABLE, tr: IN_TABLE },
  attributes: {
    "*": ["align", "dir", "height", "id", "lang", "title", "width"],
    // `name` is on no other element: on an image it would shadow a property of `document`.
    a: [
      ...["href", "name", "ariaDescribedBy", "ariaLabel", "dataFootnoteRef", "dataFootnoteBackref"],
      ["className", "data-footnote-backref"],
    ],
    audio: [["src", NOT_EMBEDDED], "controls"],
    code: [["className", /^language-./]],
    col: ["span"],
    colgroup: ["span"],
    details: ["open"],
    div: [["className", /^markdown-alert(?:-[a-z]+)?$/]],
    h2: [["className", "sr-only"]],
    img: [["src", NOT_EMBEDDED, EMBEDDED_IMAGE], "srcSet", "alt"],
    input: [["type", "checkbox"], ["disabled", true], "checked"],
    li: [["className", "task-list-item"], "value"],
    ol: [["className", "contains-task-list"], "start", "type", "reversed"],
    p: [["className", "markdown-alert-title"]],
    section: [["className", "footnotes"], "dataFootnotes"],
    source: [["src", NOT_EMBEDDED], "srcSet", "media", "type"],
    span: [["className", "math", "math-inline", "math-display"]],
    table: ["border"],
    td: CELL,
    th: CELL,
    time: ["dateTime"],
    ul: [["className", "contains-task-list"]],
    video: [["src", NOT_EMBEDDED], "poster", "controls", "loop", "muted"],
  },
  protocols: { href: LINK_SCHEMES, src: [...MEDIA_SCHEMES, "data"], poster: MEDIA_SCHEMES },
  required: { input: { type: "checkbox", disabled: true } },
  // Ids get their prefix in one place, together with the links to them.
  clobber: [],
};

/** Keeps what the allowlist lets through. Losses are found by comparing the two trees, so that none can be missed. */
export function sanitise(tree: Root, lose: LoseNode): Root {
  let count = 0;
  replaceElements(tree, (node) => {
    if (node.tagName === "input" && attribute(node, "type").toLowerCase() !== "checkbox") {
      lose(node, "The <input> element was removed");
      return [];
    }
    prepareAddresses(node, lose);
    // The sanitiser copies `data`, which ties each copy to its original.
    Object.assign(node, { data: { serial: count++ } });
    return undefined;
  });
  const clean = sanitize(tree, SCHEMA) as Root;
  const survivors = new Map(elementsIn(clean).map((node) => [serialOf(node), node]));
  replaceElements(tree, (node) => {
    const survivor = survivors.get(serialOf(node));
    if (survivor) return void reportAttributes(node, survivor, lose);
    const isStripped = STRIPPED_TAGS.includes(node.tagName);
    const fate = isStripped ? " with its content" : node.children.length > 0 ? ", and its content kept" : "";
    lose(node, `The <${node.tagName}> element was removed${fate}`);
    return isStripped ? [] : undefined;
  });
  return clean;
}

const ADDRESSES = ["href", "src", "poster"];

/** The sanitiser compares schemes as they are written, and does not look into a `srcset`. */
function prepareAddresses(node: Element, lose: LoseNode): void {
  for (const name of ADDRESSES) if (name in node.properties) node.properties[name] = normalised(attribute(node, name));
  const sourceSet = attribute(node, "srcSet");
  if (addressesInSet(sourceSet).every((address) => MEDIA_SCHEMES.includes(schemeOf(address) ?? "https"))) return;
  delete node.properties.srcSet;
  lose(node, `The address ${quoted(sourceSet)} was removed: its scheme is not allowed`);
}

function serialOf({ data }: Element): number | undefined {
  return (data as { serial?: number } | undefined)?.serial;
}

function reportAttributes(original: Element, survivor: Element, lose: LoseNode): void {
  const removed: string[] = [];
  if (attribute(survivor, "className") === "") delete survivor.properties.className;
  for (const name of Object.keys(original.properties)) {
    const value = attribute(original, name);
    if (value === attribute(survivor, name)) continue;
    if (ADDRESSES.includes(name) && schemeOf(value))
      lose(original, `The address ${quoted(value)} was removed: its scheme is not allowed`);
    else removed.push(attributeName(name));
  }
  if (removed.length === 0) return;
  const [noun, verb] = removed.length > 1 ? ["attributes", "were"] : ["attribute", "was"];
  lose(original, `The ${noun} ${removed.join(", ")} of <${original.tagName}> ${verb} removed`);
}

function attributeName(property: string): string {
  if (property === "className") return "class";
  return (/^(?:data|aria)[A-Z]/.test(property) ? property.replace(/[A-Z]/g, "-$&") : property).toLowerCase();
}
