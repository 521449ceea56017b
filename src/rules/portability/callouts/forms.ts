import type { Callout } from "../../../document/callouts.ts";
import type { RuleContext } from "../../../engine/rule.ts";
import { capitalised } from "../../../engine/wording.ts";
import type { Feature } from "../../../targets/features.ts";
import { allowsTag } from "../construct.ts";
import { ALERT_TYPES, MYST_TYPES, nearestType } from "./types.ts";

/** A callout as one syntax writes it. */
export interface Form {
  readonly opening: readonly string[];
  readonly margin: string;
  readonly closing: readonly string[];
  /** It is always open, although the original could be folded. */
  readonly losesFold?: boolean;
  /** Its body is a document of its own, or a fence's content, which no fix edits. */
  readonly encloses?: boolean;
}

/** In the order of preference. */
const WRITERS: readonly [Feature, (callout: Callout, types: readonly string[] | undefined) => Form | undefined][] = [
  [
    "container-callout",
    (callout, types) => {
      const { type, title } = callout.isFolded ? { type: "details", title: labelOf(callout) } : fitted(callout, types);
      return fenced(callout, ":", ` ${type}${title ? ` ${title}` : ""}`);
    },
  ],
  [
    "div-callout",
    (callout, types) => {
      const { type, title } = fitted(callout, types);
      const options = `${title ? ` title="${title.replace(/["\\]/g, "\\$&")}"` : ""}${callout.isFolded ? ' collapse="true"' : ""}`;
      return fenced(callout, ":", ` {.callout-${type}${options}}`);
    },
  ],
  [
    "colon-callout",
    (callout, types) => {
      const { type, title } = fitted(callout, types);
      return callout.isFolded ? undefined : fenced(callout, ":", `${type}${title ? `[${title}]` : ""}`);
    },
  ],
  [
    "admonition",
    ({ type, title, isFolded }) => ({
      opening: [`!!! ${type}${title ? ` "${title}"` : ""}`, ""],
      margin: "    ",
      closing: [],
      losesFold: isFolded,
      encloses: true,
    }),
  ],
  [
    "myst-directive",
    (callout) => {
      const { type, title } = fitted(callout, MYST_TYPES);
      const form = fenced(callout, title?.includes("`") ? "~" : "`", title ? `{admonition} ${title}` : `{${type}}`);
      return {
        ...form,
        opening: title ? [...form.opening, `:class: ${type}`, ""] : form.opening,
        losesFold: callout.isFolded,
        encloses: true,
      };
    },
  ],
  [
    "titled-alert",
    ({ type, title, isFolded }) => ({
      opening: [`> [!${type}]${isFolded ? "-" : ""}${title ? ` ${title}` : ""}`],
      margin: "> ",
      closing: [],
    }),
  ],
];

/** The best form that works in every target. A quote with a bold label does in all. */
export function formFor(callout: Callout, context: RuleContext): Form {
  const { targets, document } = context;
  if (callout.type === "tab") return { opening: [bold(labelOf(callout)), ""], margin: "", closing: [] };
  const types = targets.all
    .flatMap(({ calloutTypes }) => (calloutTypes ? [calloutTypes] : []))
    .reduce<readonly string[] | undefined>(
      (shared, own) => shared?.filter((type) => own.includes(type)) ?? own,
      undefined,
    );
  const native = WRITERS.find(([feature]) => targets.allSupport(feature))?.[1](callout, types);
  if (native) return native;
  if (callout.isFolded && allowsTag(context, "details") && targets.allSupport("markdown-in-html")) {
    const summary = labelOf(callout)
      .replaceAll("&", "&amp;")
      .replaceAll("<", "&lt;")
      .replace(/`([^`]+)`/g, "<code>$1</code>");
    return { opening: ["<details>", `<summary>${summary}</summary>`, ""], margin: "", closing: ["", "</details>"] };
  }
  const quote = { margin: "> ", closing: [], losesFold: callout.isFolded };
  // GitHub draws an alert only at the top level, and only with a body.
  if (
    !targets.allSupport("alert") ||
    callout.prefix !== "" ||
    document.parent ||
    callout.body.every(({ text }) => /^[\s>]*$/.test(text))
  )
    return {
      ...quote,
      opening: [
        `> ${bold(callout.title && callout.type !== "note" && callout.type !== "details" ? `${capitalised(callout.type)}: ${callout.title}` : labelOf(callout))}`,
        ">",
      ],
    };
  const { type, title } = fitted(callout, ALERT_TYPES);
  return { ...quote, opening: [`> [!${type.toUpperCase()}]`, ...(title ? [`> ${bold(title)}`, ">"] : [])] };
}

function labelOf({ type, title }: Callout): string {
  return title ?? capitalised(type);
}

function bold(text: string): string {
  return text.includes("**") ? text : `**${text.trim()}**`;
}

/** A type that the renderer lacks, and that has no near one, lives on as the title. */
function fitted(callout: Callout, types: readonly string[] | undefined): Pick<Callout, "type" | "title"> {
  const type = nearestType(callout.type, types);
  return type
    ? { type, title: callout.title }
    : { type: nearestType("note", types) ?? "note", title: labelOf(callout) };
}

const INNER_OPENER = /^[ \t>]*(?:\[!\w|[!?]{3}|[:/]{3,} *[\w{]|[`~]{3,}\{)/;

/** Longer than any marker inside, and than those of the inner callouts that are still to be rewritten. */
function fenced({ body }: Callout, character: string, info: string): Form {
  const runs = body
    .map(({ text }) => /^[ \t>]*(:{3,}|`{3,}|~{3,})/.exec(text)?.[1] ?? "")
    .filter((run) => run.startsWith(character));
  const longest = runs.reduce((length, run) => Math.max(length, run.length), 2);
  const marker = character.repeat(
    longest + 1 + body.filter(({ text }) => INNER_OPENER.test(text) && !text.trimStart().startsWith(character)).length,
  );
  return { opening: [marker + info], margin: "", closing: [marker] };
}
