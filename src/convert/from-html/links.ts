import type { Element } from "hast";
import type { State } from "hast-util-to-mdast";
import type { Image, PhrasingContent, RootContent } from "mdast";
import { oneLine } from "../../document/one-line.ts";
import { quoted } from "../../engine/wording.ts";
import { normalised, schemeOf } from "../addresses.ts";
import { attribute } from "../hast.ts";
import type { LoseNode } from "../loss.ts";

function addressOf(state: State, node: Element, name: string, lose: LoseNode): string | undefined {
  const written = normalised(attribute(node, name)).trim();
  const scheme = schemeOf(written) ?? "";
  if (/^(?:javascript|vbscript)$/.test(scheme) || (scheme === "data" && !/^data:image\//i.test(written))) {
    lose(node, `The address ${quoted(written)} was removed: its scheme is not allowed`);
    return undefined;
  }
  const isResolved = !written.startsWith("#") && URL.canParse(written, state.frozenBaseUrl) && !scheme;
  return (isResolved && written ? state.resolve(written) : written) || undefined;
}

function titleOf(node: Element): string | null {
  return oneLine(attribute(node, "title")) || null;
}

export function link(state: State, node: Element, lose: LoseNode): RootContent[] {
  const url = addressOf(state, node, "href", lose);
  const children = state.all(node) as PhrasingContent[];
  if (url === undefined) return children;
  const isEmpty = children.every((child) => child.type === "text" && child.value.trim() === "");
  if (!isEmpty) return [{ type: "link", url, title: titleOf(node), children }];
  if (!url.startsWith("#")) lose(node, `The link to ${quoted(url)} has no text, and was left out`);
  return children;
}

export function image(state: State, node: Element, lose: LoseNode): Image | PhrasingContent {
  const alt = oneLine(attribute(node, "alt"));
  // A page that loads its images late keeps a placeholder in `src`.
  node.properties.src =
    attribute(node, "dataSrc") || attribute(node, "src") || attribute(node, "srcSet").trim().split(/,?\s/)[0];
  const url = addressOf(state, node, "src", lose);
  return url === undefined ? { type: "text", value: alt } : { type: "image", url, alt, title: titleOf(node) };
}
