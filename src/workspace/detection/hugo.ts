import { hugo } from "../../targets/hugo.ts";
import { withExtensions } from "../../targets/target.ts";
import type { Generator } from "./generator.ts";

const CONFIG = /\.(?:toml|ya?ml|json)$/;

export const hugoGenerator: Generator = {
  marker: /^(?:(?:hugo|config)\.(?:toml|ya?ml|json)|config)$/,
  read(root) {
    const split = root.filesIn("config/_default", CONFIG);
    const isHugo =
      root.marker.startsWith("hugo") ||
      (root.has("content") &&
        (root.marker === "config.toml" || split.length > 0 || /^[ \t]*"?baseURL\b/im.test(root.text(root.marker))));
    if (!isHugo) return undefined;
    // The same keys stand in three formats and several files, with any case, so they are searched for.
    const text = [root.marker, ...split]
      .map((file) => root.text(file))
      .join("\n")
      .replace(/^[ \t]*#.*/gm, "");
    const isSet = (key: string): boolean => new RegExp(`\\b${key}"?\\s*[:=]\\s*true\\b`, "i").test(text);
    const active = [
      ...["unsafe", "enableEmoji", "hardWraps"].filter(isSet),
      ...(/\bpassthrough\b/.test(text) ? ["passthrough"] : []),
    ];
    const folders = [...text.matchAll(/\bcontentDir"?\s*[:=]\s*["']?([^\s"',]+)/gi)].map(([, folder = ""]) => folder);
    return {
      target: withExtensions(hugo, active),
      folders: ["content", ...folders],
      hasOwnSlugs: /\bauto(?:Heading)?IDType"?\s*[:=]\s*["']?(?:github-ascii|blackfriday)/i.test(text),
    };
  },
};
