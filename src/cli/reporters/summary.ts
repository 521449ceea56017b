import type { DialectKind } from "../../document/dialect/spans.ts";
import { counted, withThousands } from "../../engine/wording.ts";
import { groupedBy } from "../../workspace/groups.ts";
import { type Colours, printable } from "../terminal.ts";
import { countFindings, type Outcome, totalTokens } from "./outcome.ts";

const DIALECT_HINTS: Partial<Record<DialectKind, string>> = {
  liquid: "Liquid tags, as Jekyll does: try --target jekyll",
  shortcode: "shortcodes, as Hugo does: try --target hugo",
  admonition: '"!!!" blocks, as MkDocs does: try --target mkdocs',
  directive: '":::" blocks: try --target docusaurus, starlight or vitepress',
  "wiki-link": "wiki links, as Obsidian does: try --target obsidian",
};
/** The share of files from which a dialect counts as the project's own. */
const COMMON_SHARE = 0.1;
const NOTHING_FOUND = "No Markdown files found. To read standard input, give - as the path.";

/** One line on the run, and one on the targets that were detected or assumed. */
export function summarise(outcome: Outcome, colours: Colours): string {
  if (outcome.files.length === 0) {
    const isExplained = outcome.failures.length + outcome.excluded.length > 0;
    return isExplained ? "" : `${printable(outcome.nothingFound ?? NOTHING_FOUND)}\n`;
  }
  const known = outcome.files.reduce((sum, { knownCount }) => sum + knownCount, 0);
  const sources = outcome.histories.map(({ description }) => printable(description)).join(" or ");
  const sentences = [
    outcome.action === "check" ? describeCheck(outcome, colours) : describeFix(outcome, colours),
    describeOffer(outcome),
    known > 0 ? `Not shown: ${counted(known, "finding")} ${sources}.` : "",
  ];
  const targets = [describeDetection(outcome), describeAssumption(outcome)].filter(Boolean).join("\n");
  const lines = [sentences.filter(Boolean).join(" "), describeTokens(outcome), targets && colours.dim(targets)];
  return `${lines.filter(Boolean).join("\n")}\n`;
}

function describeCounts(outcome: Outcome, { red, yellow, bold }: Colours): string {
  const { errors, warnings } = countFindings(outcome);
  return [
    errors > 0 ? bold(red(counted(errors, "error"))) : "",
    warnings > 0 ? bold(yellow(counted(warnings, "warning"))) : "",
  ]
    .filter(Boolean)
    .join(" and ");
}

function describeCheck(outcome: Outcome, colours: Colours): string {
  const { files } = outcome;
  const flagged = files.filter(({ findings }) => findings.length > 0).length;
  if (flagged === 0) return colours.green(`No findings in ${counted(files.length, "file")}.`);
  return `Found ${describeCounts(outcome, colours)} in ${flagged < files.length ? `${withThousands(flagged)} of ` : ""}${counted(files.length, "file")}.`;
}

function describeFix(outcome: Outcome, colours: Colours): string {
  const fixed = outcome.files.flatMap((file) => file.fixed);
  const changed = outcome.files.filter(({ change }) => change).length;
  const toReview = fixed.filter(({ review }) => review).length;
  const done =
    fixed.length === 0
      ? `Nothing fixed in ${counted(outcome.files.length, "file")}`
      : colours.green(
          `${outcome.action === "diff" ? "Would fix" : "Fixed"} ${counted(fixed.length, "finding")} in ${counted(changed, "file")}`,
        );
  return `${done}${toReview > 0 ? `, ${withThousands(toReview)} to review` : ""}. Remaining: ${describeCounts(outcome, colours) || "none"}.`;
}

function describeOffer({ files, action }: Outcome): string {
  const kinds = files.flatMap(({ findings }) => findings.flatMap(({ fix }) => fix ?? []));
  const guesses = kinds.filter((kind) => kind === "guess").length;
  const safe = action === "check" ? kinds.length - guesses : 0;
  const more = guesses > 0 ? `, and ${withThousands(guesses)} more with --unsafe` : "";
  if (safe > 0) return `"proofmark fix" can fix ${withThousands(safe)}${more}.`;
  return guesses > 0 ? `"proofmark fix --unsafe" can fix ${withThousands(guesses)}.` : "";
}

function describeDetection({ files }: Outcome): string {
  const detected = files.filter(({ targets }) => targets.origin === "detected");
  const byLabel = groupedBy(detected, ({ targets }) => targets.label);
  const parts = [...byLabel].map(([label, { length }]) => `${label} for ${counted(length, "file")}`);
  return parts.length > 0 ? `Detected ${parts.join("; ")}.` : "";
}

function describeAssumption({ files }: Outcome): string {
  const assumed = files.filter(({ targets }) => targets.origin === "assumed");
  if (assumed.length === 0) return "";
  const [common] = Object.entries(DIALECT_HINTS)
    .map(([kind, syntax]) => ({
      syntax,
      count: assumed.filter(({ dialects }) => dialects.has(kind as DialectKind)).length,
    }))
    .filter(({ count }) => count > 0 && count >= assumed.length * COMMON_SHARE)
    .sort((a, b) => b.count - a.count);
  const hint = common
    ? ` ${counted(common.count, "file uses", "files use")} ${common.syntax}. That syntax was left alone.`
    : "";
  const isOnly = files.every(({ targets }) => targets.origin !== "detected");
  return `Assumed GitHub as the renderer${isOnly ? "" : ` of ${counted(assumed.length, "other file")}`}; --target names another.${hint}`;
}

function describeTokens(outcome: Outcome): string {
  const tokens = totalTokens(outcome);
  if (!tokens) return "";
  const { before, after } = tokens;
  const share = `${((100 * Math.abs(before - after)) / (before || 1)).toFixed(1)}% ${after > before ? "more" : "fewer"}`;
  return `Tokens (o200k): ${withThousands(before)} before, ${withThousands(after)} after, ${share}.`;
}
