import type { Document } from "../../document/document.ts";
import { type Link, linksOf } from "../../document/links.ts";
import { defineRule } from "../../engine/rule.ts";

export const unsafeLink = defineRule({
  id: "unsafe-link",
  severity: "error",
  cause: "other",
  fixes: [],
  summary: "A link with the scheme `javascript:`, `vbscript:`, `data:` or `file:`",
  why: "A renderer that does not sanitise runs it in the reader's browser, and one that does drops the link. Embedded images are left alone, and so is `file:` in a prompt.",
  origin: "an address that runs code or hides where it leads",
  examples: [{ bad: "[Open the menu](javascript:openMenu())\n", good: "[Open the menu](#menu)\n\n## Menu\n" }],
  check({ document, target, report }) {
    for (const link of linksOf(document)) {
      if (PLAINLY_SAFE.test(link.url)) continue;
      const url = asBrowserReads(link.url);
      const scheme = /^(?:javascript|vbscript|livescript|data|file):/.exec(url)?.[0];
      if (!scheme || isEmbeddedImage(document, link, url) || (scheme === "file:" && !target.isRendered)) continue;
      const harm =
        scheme === "file:" ? "names a file on the writer's own disk" : "can run code in the reader's browser";
      report({ at: link, message: `A "${scheme}" address ${harm}, and renderers that sanitise drop it` });
    }
  },
});

/** A web address, a fragment or a path, which spares most links a closer look. */
const PLAINLY_SAFE = /^(?:[hH#./]|[\w-]+[./])/;
const NAMED_REFERENCES: Readonly<Record<string, string>> = { colon: ":", tab: "", newline: "" };

/** Browsers decode character references and ignore white space and control characters in a scheme. */
function asBrowserReads(url: string): string {
  const character = (code: number): string => (code < 128 ? String.fromCharCode(code) : "?");
  return url
    .slice(0, 400)
    .toLowerCase()
    .replace(/&#(x[\da-f]+|\d+);?/g, (_, number: string) => character(Number(`0${number}`)))
    .replace(/&(colon|tab|newline);/g, (_, name: string) => NAMED_REFERENCES[name] ?? "")
    .replace(/[\s\p{Cc}]/gu, "")
    .toLowerCase();
}

/** A bitmap is harmless anywhere. SVG can hold a script, which runs if it is opened but not if it is shown. */
function isEmbeddedImage({ text }: Document, { form, start }: Link, url: string): boolean {
  if (/^data:image\/(?:png|gif|jpe?g|webp|avif)[;,]/.test(url)) return true;
  const isSrcAttribute = /src\s*=\s*["']?$/i.test(text.slice(Math.max(0, start - 8), start));
  return url.startsWith("data:image/") && (form === "image" || form === "definition" || isSrcAttribute);
}
