import { counted } from "../../engine/wording.ts";
import type { ConvertedFile, Outcome } from "../../features/convert-files/convert-files.ts";
import { asJson, coloursFor, forOutput, printable, printNote, printSkipped } from "../terminal.ts";

export function printJson({ files, excluded, skipped, failures }: Outcome): void {
  const entries = files.map(({ path, from, to, output, changed, content, messages, media, replaced, losses }) => ({
    ...{ path, from, to, output, changed },
    text: typeof content === "string" ? content : undefined,
    ...{ messages, media, replaced, losses },
  }));
  const lossless = failures.length === 0 && files.every(({ losses }) => losses.length === 0);
  process.stdout.write(asJson({ lossless, files: entries, failures }));
  printSkipped({ excluded, skipped, failures });
}

export function printText(outcome: Outcome): void {
  const { bold, yellow } = coloursFor(process.stderr);
  for (const file of outcome.files) {
    printContent(file);
    const lines = file.losses.map(
      ({ line, message }) => `${bold(printable(file.path))}:${line}: ${yellow("loss:")} ${printable(message)}\n`,
    );
    process.stderr.write(lines.join(""));
    if (file.faults > 0)
      printNote(
        `${file.path} has broken markup, which was converted as it renders. Run "proofmark fix" or "proofmark clean" on it first.`,
      );
    for (const path of file.replaced ?? []) printNote(`${path} existed, and was replaced.`);
    if (file.isWithheld) printNote(`${file.path} was left as it is, since --strict allows no loss.`);
  }
  printSkipped(outcome);
  process.stderr.write(summary(outcome.files));
}

function printContent({ content, messages = [] }: ConvertedFile): void {
  if (content !== undefined) process.stdout.write(forOutput(content));
  if (content === undefined || messages.length < 2) return;
  // A message may hold blank lines of its own, so the text alone does not show where to cut it.
  let next = 1;
  const starts = messages.map((message) => {
    const start = next;
    next += message.split("\n").length + 1;
    return start;
  });
  printNote(
    `this is ${messages.length} messages, which begin at lines ${starts.join(", ")}. --format json gives each apart.`,
  );
}

/** Nothing when the result was printed, and speaks for itself. */
function summary(files: readonly ConvertedFile[]): string {
  const saved = files.filter(({ output }) => output !== undefined);
  const [first] = saved;
  if (!first) return "";
  const distinct = (names: string[]): string => [...new Set(names)].join(" and ");
  const formats = `from ${distinct(saved.map(({ from }) => from))} to ${first.to}`;
  const losses = saved.reduce((sum, file) => sum + file.losses.length, 0);
  const images = saved.reduce((sum, file) => sum + (file.media?.length ?? 0), 0);
  const what = saved.length === 1 ? printable(first.output ?? "") : counted(saved.length, "file");
  const done =
    first.changed === undefined
      ? `Wrote ${what}${images > 0 ? ` and ${counted(images, "image")}` : ""}`
      : `Changed ${saved.filter(({ changed }) => changed).length} of ${counted(saved.length, "file")}`;
  return `${done}, ${formats}, with ${losses > 0 ? counted(losses, "loss", "losses") : "no losses"}.\n`;
}
