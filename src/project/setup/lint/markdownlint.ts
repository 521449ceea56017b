import { isMarkdownlintName } from "../../../rules/profiles.ts";
import type { Style } from "../../../rules/style/style.ts";
import { asData, type Data } from "../../config/foreign/data-file.ts";
import type { Convention } from "./conventions.ts";
import { shared } from "./conventions.ts";
import type { LintWriter } from "./writer.ts";

const styled = (style: string | undefined): Data | undefined => (style ? { style } : undefined);
const MARKERS = { "-": "dash", "*": "asterisk", "+": "plus", _: "underscore", "**": "asterisk", __: "underscore" };

/** The options by which markdownlint would undo or reject a setting of ours. */
function optionsFor(style: Partial<Style>): Record<string, Data | undefined> {
  const { listMarker, listIndent, listNumbering, lineWrap, emphasisMarker, strongMarker, fenceMarker } = style;
  return {
    MD004: styled(listMarker && MARKERS[listMarker]),
    MD007: listIndent && { indent: listIndent },
    MD013:
      typeof lineWrap === "number"
        ? { line_length: lineWrap, code_blocks: false, tables: false, headings: false }
        : undefined,
    MD024: style.duplicateHeadings === "siblings" ? { siblings_only: true } : undefined,
    MD029: styled(listNumbering && { either: undefined, sequential: "ordered", ones: "one" }[listNumbering]),
    MD033: style.rawHtml === "forbid" ? { allowed_elements: style.allowedHtml ?? [] } : undefined,
    MD048: styled(fenceMarker?.slice(0, -1)),
    MD049: styled(emphasisMarker && MARKERS[emphasisMarker]),
    MD050: styled(strongMarker && MARKERS[strongMarker]),
  };
}

/** The other names and the tags by which a config may speak of those rules. */
const NAMES: Readonly<Record<string, string>> = {
  MD004: "ul-style bullet ul",
  MD007: "ul-indent bullet ul indentation",
  MD013: "line-length line_length",
  MD024: "no-duplicate-heading headings",
  MD029: "ol-prefix ol",
  MD033: "no-inline-html html",
  MD048: "code-fence-style code",
  MD049: "emphasis-style emphasis",
  MD050: "strong-style emphasis",
};

/** The rules that one of ours covers, each set to ask no more than ours does. */
function rulesFor({ runs, style, listIndent, settings }: Convention): Record<string, unknown> {
  const given = (rule: string, value: unknown = true): unknown => (runs(rule) ? value : undefined);
  const options = optionsFor({ ...style, listIndent });
  const rules: Record<string, unknown> = {
    MD001: given("heading-structure", { front_matter_title: "" }),
    MD003: given("heading-style", { style: "atx" }),
    MD004: given("list-style", options.MD004),
    MD007: given("list-indent", options.MD007),
    MD009: given("trailing-whitespace"),
    MD010: given("trailing-whitespace", { code_blocks: false }),
    MD011: given("broken-link"),
    MD012: given("extra-blank-lines"),
    MD013: options.MD013,
    MD018: given("heading-marker"),
    MD019: given("extra-spaces"),
    MD020: given("heading-marker"),
    MD022: given("blank-lines"),
    MD024: given("duplicate-heading", options.MD024),
    MD025: given("heading-structure", { front_matter_title: "" }),
    MD029: given("list-style", options.MD029),
    MD031: given("blank-lines", { list_items: false }),
    MD032: given("blank-lines"),
    MD033: options.MD033,
    MD037: given("broken-emphasis"),
    MD040: given("fence-language"),
    MD045: given("image-alt"),
    MD046: given("indented-code", { style: "fenced" }),
    MD047: given("trailing-whitespace"),
    MD048: options.MD048,
    MD049: options.MD049,
    MD050: options.MD050,
    MD052: given("undefined-reference"),
    MD056: given("table-cell-count"),
    MD058: given("blank-lines"),
    MD059: given("link-text"),
    MD060: given("table-padding"),
  };
  return Object.fromEntries(Object.entries(rules).filter(([id]) => !settings.waived?.has(id)));
}

export const markdownlint: LintWriter = {
  file: ".markdownlint.json",

  fresh: (conventions) => ({ default: false, ...shared(conventions, rulesFor) }),

  /** The user's choice of rules stands. Only the options of a house style are added. */
  missing(config, conventions) {
    if (config.default === false || config.extends !== undefined) return [];
    const keys = new Set(Object.keys(config).map((key) => key.toLowerCase()));
    const isOpen = (id: string): boolean =>
      !`${id.toLowerCase()} ${NAMES[id]}`.split(" ").some((name) => keys.has(name));
    return Object.entries(shared(conventions, ({ own }) => optionsFor(own)))
      .filter(([id]) => isOpen(id))
      .map(([id, value]) => ({ path: [id], value }));
  },

  caveats(conventions, isNew) {
    if (!isNew)
      return ["markdownlint keeps the rules that its config turns on, and may report what proofmark does not."];
    const config = asData(this.fresh(conventions));
    const followers = conventions.filter(({ settings }) => settings.waived);
    const silenced = [...new Set(followers.flatMap(({ settings }) => settings.rules.map(({ rule }) => rule)))]
      .filter(
        ({ concerns, aliases = [] }) =>
          concerns === "style" && aliases.some((id) => isMarkdownlintName(id) && !config[id]),
      )
      .map(({ id }) => id);
    const indent = asData(config.MD007).indent;
    return [
      ...(silenced.length > 0
        ? [
            `The portable profile follows ${this.file}, which has no counterpart of these rules and so turns them off: ${silenced.join(", ")}.`,
          ]
        : []),
      ...(indent && conventions.some(({ style }) => !style.listIndent)
        ? [`proofmark follows ${this.file}, so every file's sublists are now held to ${indent} spaces.`]
        : []),
    ];
  },
};
