import type { Element, Root } from "hast";
import { sanitize } from "hast-util-sanitize";
import { quoted } from "../../engine/wording.ts";
import { addressesInSet, MEDIA_SCHEMES, normalised, schemeOf } from "../addresses.ts";
import { attribute, elementsIn, replaceElements } from "../hast.ts";
import type { LoseNode } from "../loss.ts";
import { SCHEMA, STRIPPED_TAGS } from "./schema.ts";

const ADDRESSES = ["href", "src", "poster"];

/** What the allowlist lets through. The rest is found by comparing the two trees, so the report cannot drift from it. */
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

function serialOf({ data }: Element): number | undefined {
  return (data as { serial?: number } | undefined)?.serial;
}

/** The sanitiser compares schemes as they are written, and does not look into a `srcset`. */
function prepareAddresses(node: Element, lose: LoseNode): void {
  for (const name of ADDRESSES) if (name in node.properties) node.properties[name] = normalised(attribute(node, name));
  const sourceSet = attribute(node, "srcSet");
  if (addressesInSet(sourceSet).every((address) => MEDIA_SCHEMES.includes(schemeOf(address) ?? "https"))) return;
  delete node.properties.srcSet;
  lose(node, `The address ${quoted(sourceSet)} was removed: its scheme is not allowed`);
}

function reportAttributes(original: Element, survivor: Element, lose: LoseNode): void {
  const removed: string[] = [];
  if (attribute(survivor, "className") === "") delete survivor.properties.className;
  for (const name of Object.keys(original.properties)) {
    const value = attribute(original, name);
    if (value === attribute(survivor, name)) continue;
    if (ADDRESSES.includes(name) && schemeOf(value))
      lose(original, `The address ${quoted(value)} was removed: its scheme is not allowed`);
    else removed.push(spelled(name));
  }
  if (removed.length === 0) return;
  const [noun, verb] = removed.length > 1 ? ["attributes", "were"] : ["attribute", "was"];
  lose(original, `The ${noun} ${removed.join(", ")} of <${original.tagName}> ${verb} removed`);
}

function spelled(property: string): string {
  if (property === "className") return "class";
  return (/^(?:data|aria)[A-Z]/.test(property) ? property.replace(/[A-Z]/g, "-$&") : property).toLowerCase();
}
