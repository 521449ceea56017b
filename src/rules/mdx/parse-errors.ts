import { isMath } from "../../document/dialect/syntax.ts";
import { type Document, perDocument } from "../../document/document.ts";
import { replaceEnds } from "../../document/edit.ts";
import { foreignSpansOf } from "../../document/foreign-spans.ts";
import { VOID_ELEMENTS } from "../../document/html.ts";
import type { MdxError } from "../../document/mdx-recovery.ts";
import type { Span } from "../../document/span.ts";
import { span, spanAt, spanOfMatch } from "../../document/span.ts";
import type { FixEdit } from "../../engine/exceptions.ts";
import { insertTag, reparsed, respell, substitute, toMarkup } from "../../engine/exceptions.ts";
import { type Fix, guess, repair } from "../../engine/fix.ts";
import type { Report, RuleContext } from "../../engine/rule.ts";
import { quoted } from "../../engine/wording.ts";
import { ALSO_PLACEHOLDERS } from "../inline/vanishing-tags.ts";
import { markersOfId } from "../portability/attributes.ts";

const FAILS = "so the MDX build fails";
const ELEMENTS =
  /^(?:a|b|i|p|u|em|strong|span|div|code|kbd|sub|sup|small|details|summary|table|thead|tbody|tr|td|th|ul|ol|li|center|h[1-6])$/;

export function describeError(context: RuleContext, error: MdxError): Report {
  const source = context.document.text.slice(error.start, error.start + 2000);
  if (source.startsWith("<!--")) return comment(context, error);
  if (source.startsWith("<")) return angleBracket(context.document, error, source);
  if (source.startsWith("{")) return brace(context, error, source);
  return { at: error, message: `The MDX build fails here: ${error.reason}` };
}

function comment({ document, targets }: RuleContext, error: MdxError): Report {
  const { start, end } = error;
  const source = document.slice(error);
  // Any other renderer would show an MDX comment as text.
  const isFixable =
    source.endsWith("-->") &&
    source.length >= "<!---->".length &&
    !source.includes("*/") &&
    targets.all.every(({ grammar }) => grammar === "mdx");
  const edits = [
    respell({ start, end: start + "<!--".length }, "{/*"),
    respell({ start: end - "-->".length, end }, "*/}"),
  ];
  return {
    at: error,
    message: `MDX has no HTML comments, ${FAILS}`,
    fix: isFixable ? repair("Use {/* */}", [...edits, ...edits.map(toMarkup), reparsed(error)]) : undefined,
  };
}

function brace({ document, targets }: RuleContext, error: MdxError, source: string): Report {
  const [written = "", id] = /^\{:? *#([\w-]+) *\}(?=[ \t]*(?:\n|$))/.exec(source) ?? [];
  if (id && /^[ >]*#/.test(document.lines.at(error.start).text)) {
    const end = error.start + written.length;
    const line = document.lines.at(error.start);
    const titleStart = line.start + (/^[ >]*#+ */.exec(line.text)?.[0].length ?? 0);
    const titleEnd = line.start + document.text.slice(line.start, error.start).trimEnd().length;
    const markers = markersOfId(document, span(titleStart, end));
    const fix = targets.allSupport("comment-id")
      ? repair("Put the id in a comment, where it is still read", [
          respell({ start: error.start, end }, `{/* #${id} */}`),
          ...markers,
        ])
      : repair("Use an HTML anchor", [
          insertTag(titleStart, `<a id="${id}"></a>`),
          respell({ start: Math.max(titleStart, titleEnd), end }, ""),
          ...markers,
        ]);
    return { at: { start: error.start, end }, message: `MDX reads this heading id as JavaScript, ${FAILS}`, fix };
  }
  // A slip in real JavaScript is its author's to mend.
  const isCode = document.text[error.start - 1] === "=" || /^\{[^}]*(?:=>|\bprops\.)|^\{\/\*/.test(source);
  return {
    at: error,
    message: isCode
      ? `The MDX build fails in this expression: ${error.reason}`
      : `"{" opens JavaScript in MDX and this is none, ${FAILS}`,
    fix: isCode ? undefined : escapeCharacter(document, error, "{", repair),
  };
}

function angleBracket(document: Document, error: MdxError, source: string): Report {
  const { start } = error;
  const [autolink, address = ""] = /^<([a-z][a-z\d+.-]+:[^\s<>()]+|[\w.+-]+@[\w.-]+\.[a-z]+)>/i.exec(source) ?? [];
  if (autolink && /@|:\/\//.test(address)) {
    const at = { start, end: start + autolink.length };
    const link = `[${address.replace(/[{[\]]/g, "\\$&")}](${address.includes(":") ? "" : "mailto:"}${address})`;
    return {
      at,
      message: `MDX has no links in angle brackets, ${FAILS}`,
      fix: repair("Write it as [text](address)", [respell(at, link), ...replaceEnds(at, 1, "").map(toMarkup)]),
    };
  }

  const [tag, slash, name = "", attributes = ""] =
    /^<(\/?)([A-Za-z][\w.-]*)((?:\s(?:"[^"]*"|'[^']*'|\{[^{}]*\}|[^<>"'{])*)?)\/?>/.exec(source) ?? [];
  if (!tag) {
    const isBrokenTag = /^<[A-Za-z][\w.-]*\s+[\w-]+=["'{]/.test(source);
    const message = isBrokenTag
      ? `The MDX build fails in this tag: ${error.reason}`
      : `"<" opens a JSX tag in MDX and this is none, ${FAILS}`;
    return { at: error, message, fix: isBrokenTag ? undefined : escapeCharacter(document, error, "<", repair) };
  }
  const at = { start, end: start + tag.length };
  const unquoted = [...tag.matchAll(/"[^"]*"|'[^']*'|(?<==)([^\s"'{>]+?)(?=\s|\/?>)/g)].filter(
    ([, value]) => value !== undefined,
  );
  if (unquoted.length > 0) {
    const quotes = unquoted
      .map((value) => spanOfMatch(value, start))
      .flatMap((value) => [insertTag(value.start, '"'), insertTag(value.end, '"')]);
    const edits = VOID_ELEMENTS.has(name) && !tag.endsWith("/>") ? [...quotes, insertTag(at.end - 1, " /")] : quotes;
    return {
      at,
      message: `JSX needs quotes around attribute values, ${FAILS}`,
      fix: repair("Quote the values", [...edits, reparsed(at)]),
    };
  }
  const isPlaceholder = attributes === "" && ALSO_PLACEHOLDERS.has(name);
  if (VOID_ELEMENTS.has(name) && !isPlaceholder && !tag.endsWith("/>")) {
    const edit = slash ? respell(at, `<${name} />`) : insertTag(at.end - 1, tag.endsWith(" >") ? "/" : " /");
    return {
      at,
      message: `${quoted(`<${slash}${name}>`)} must close itself in JSX, ${FAILS}`,
      fix: repair(`Write <${name} />`, [edit, reparsed(at)]),
    };
  }
  return unmatchedTag(document, { ...error, ...at }, name, slash === "/", attributes);
}

const closedNamesOf = perDocument(
  ({ text }) => new Set(Array.from(text.matchAll(/<\/([A-Za-z][\w.-]*)[\s>]/g), ([, name]) => name)),
);

function unmatchedTag(
  document: Document,
  error: MdxError,
  name: string,
  isClosing: boolean,
  attributes: string,
): Report {
  const hasMate = closedNamesOf(document).has(name);
  if (hasMate || isClosing || attributes.includes("="))
    return { at: error, message: `The MDX build fails at this tag: ${error.reason}` };
  const isElement =
    ELEMENTS.test(name) ||
    (/^[A-Z]\w/.test(name) && document.lines.at(error.start).text.trim() === document.slice(error));
  const isImported = document.nodes("mdxjsEsm").some(({ value }) => value.includes(name));
  return {
    at: error,
    message: `${quoted(document.slice(error))} opens a JSX element that is never closed, ${FAILS}`,
    fix: isImported && isElement ? undefined : escapeCharacter(document, error, "<", isElement ? guess : repair),
  };
}

function escapeCharacter(document: Document, error: Span, character: string, make: typeof repair): Fix {
  return (isInFormula(document, error.start) ? guess : make)(`Escape the "${character}"`, [
    escapeAt(error.start),
    reparsed(error),
  ]);
}

/** Named, since in a formula or an address the backslash is no markup of Markdown's. */
export function escapeAt(offset: number): FixEdit {
  return substitute(span(offset, offset), "\\");
}

/** An escape would change the TeX, which a math plugin may yet be given. */
export function isInFormula(document: Document, offset: number): boolean {
  const found = spanAt(foreignSpansOf(document), offset);
  return found !== undefined && isMath(found);
}
