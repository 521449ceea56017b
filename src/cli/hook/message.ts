import { diffArrays } from "diff";
import { SourceText } from "../../document/source-text.ts";
import type { Finding } from "../../engine/finding.ts";
import type { Review } from "../../project/after-edit/review.ts";
import type { FileReport } from "../../project/run.ts";
import { redactSecrets } from "../../rules/safety/secret-patterns.ts";
import { printable } from "../terminal.ts";

/** Past these, reading the file again costs the agent less than being told. */
const MOST_CHANGES = 8;
const LONGEST_CHANGE = 240;
const MOST_FINDINGS = 6;
const MOST_FILES = 4;
const MOST_HABITS = 2;

/** For the model: what is different from what it wrote, and what it should decide. */
export function describeReview({ files, habits }: Review): string {
  const more = files.slice(MOST_FILES);
  const lines = [
    ...files.slice(0, MOST_FILES).flatMap((file) => [...describeFixes(file), ...describeFindings(file)]),
    ...(more.length > 0
      ? [
          `proofmark also has fixes or findings in these; read them again: ${more
            .slice(0, 20)
            .map(({ path }) => path)
            .join(", ")}`,
        ]
      : []),
    ...habits
      .slice(0, MOST_HABITS)
      .map(({ rule, times, advice }) => `Habit: ${rule} has come up ${times} times in this project. ${advice}`),
  ];
  return lines.map((line) => printable(redactSecrets(line))).join("\n");
}

function describeFixes({ path, fixed, change }: FileReport): string[] {
  if (!change) return [];
  const rules = [...new Set(fixed.map(({ rule }) => rule))].join(", ");
  const changes = changesOf(change.before.text, change.after);
  const isShort = changes && changes.length <= MOST_CHANGES;
  const reviews = fixed
    .flatMap(({ line, review }) => (review ? `line ${line}: ${review}` : []))
    .slice(0, MOST_FINDINGS);
  return [
    `proofmark fixed ${path} (${rules}).${isShort ? "" : " Read it again before you edit it."}`,
    ...(isShort ? changes : []),
    ...reviews,
  ];
}

/** By the numbers of the fixed text. */
function changesOf(before: string, after: string): string[] | undefined {
  const [was, is] = [before, after].map((text) => new SourceText(text).text.split("\n")) as [string[], string[]];
  const parts = diffArrays(was, is, { maxEditLength: 200 });
  let line = 1;
  return parts?.flatMap(({ added, removed, count, value }, index) => {
    const first = line;
    if (!removed) line += count;
    if (removed)
      return parts[index + 1]?.added ? [] : `${count > 1 ? `${count} lines` : "a line"} removed above line ${first}`;
    if (!added) return [];
    const place = count > 1 ? `lines ${first}-${line - 1}` : `line ${first}`;
    const text = value.join("\n");
    const isNew = !parts[index - 1]?.removed;
    if (isNew && text === "") return `${place}: blank line added`;
    const isQuotable = text.length <= LONGEST_CHANGE && redactSecrets(text) === text;
    return isQuotable
      ? `${place} ${isNew ? "added" : "now"}: ${JSON.stringify(text)}`
      : `${place}: changed; read again`;
  });
}

function describeFindings({ path, findings }: FileReport): string[] {
  if (findings.length === 0) return [];
  const describe = ({ line, message, rule, fixTitle }: Finding): string =>
    `line ${line}: ${message.replace(/\.$/, "")} (${rule}).${fixTitle ? ` Likely fix: ${fixTitle}.` : ""}`;
  const urgent = findings
    .toSorted((a, b) => Number(b.severity === "error") - Number(a.severity === "error"))
    .slice(0, MOST_FINDINGS);
  const more = findings.length - urgent.length;
  return [
    `proofmark: ${path} needs your judgement.`,
    ...findings.filter((finding) => urgent.includes(finding)).map(describe),
    ...(more > 0 ? [`${more} more: run proofmark check on it.`] : []),
  ];
}
