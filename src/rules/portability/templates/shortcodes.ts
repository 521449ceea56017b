import { span, spanOfMatch } from "../../../document/span.ts";
import { substitute } from "../../../engine/exceptions.ts";
import { guess } from "../../../engine/fix.ts";
import type { RuleContext } from "../../../engine/rule.ts";
import { quoted } from "../../../engine/wording.ts";
import type { Use } from "../construct.ts";

const SHORTCODE = /\{\{[<%](?!\/\*)(?:(?:(?!\{\{)[\s\S]){0,2000}?[>%]\}\})?/g;
/** They put a value or a file into the code, which is why authors write them there. */
const FILLS_IN = /^\{\{[<%]\s*(?:(?:rel)?ref|[\w-]*(?:param|version|include|readfile|skew)[\w-]*)\b/i;

/** In prose a shortcode is what it seems, since a theme may define any name. */
export function shortcodes({ document }: RuleContext): Use[] {
  if (document.parent) return [];
  return [...document.text.matchAll(SHORTCODE)].flatMap((match) => {
    const at = spanOfMatch(match);
    const [source] = match;
    if (at.start < document.contentStart) return [];
    if (source.length === 3)
      return { at, outcome: `takes ${quoted(source)} for the start of a shortcode, and the build fails` };
    if (!document.isCode(at.start) || FILLS_IN.test(source)) return [];
    const edits = [substitute(span(at.start + 3, at.start + 3), "/*"), substitute(span(at.end - 3, at.end - 3), "*/")];
    return {
      at,
      outcome: `runs ${quoted(source)} as a shortcode even in code, and the build fails if the site has no such one`,
      fix: guess("Comment it out, which Hugo prints as it was", edits),
    };
  });
}
