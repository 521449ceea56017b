import { linksOf } from "../../document/links.ts";
import { defineRule } from "../../engine/rule.ts";

const SAFE_DATA = /^data:image\/(?:png|gif|jpe?g|webp|avif)[;,]/;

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
      if (/^(?:[hH#./]|[\w-]+[./])/.test(link.url)) continue;
      const url = asBrowserReads(link.url);
      const scheme = /^(?:javascript|vbscript|livescript|data|file):/.exec(url)?.[0];
      const isImage =
        link.form === "image" || /src\s*=\s*["']?$/i.test(document.text.slice(Math.max(0, link.start - 8), link.start));
      if (!scheme || SAFE_DATA.test(url) || (url.startsWith("data:image/") && (isImage || link.form === "definition")))
        continue;
      if (scheme === "file:" && !target.isRendered) continue;
      const harm =
        scheme === "file:" ? "names a file on the writer's own disk" : "can run code in the reader's browser";
      report({ at: link, message: `A "${scheme}" address ${harm}, and renderers that sanitise drop it` });
    }
  },
});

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
