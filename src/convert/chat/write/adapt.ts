import { byLink, plainRun, type Run, type Style, textOf } from "../content.ts";
import type { Writer } from "./message.ts";

const STYLE_NAMES: Record<Style, string> = {
  bold: "Bold",
  italic: "Italic",
  strike: "Strikethrough",
  underline: "Underlining",
};

/** Replaces what the platform cannot show with the nearest thing it can. `isAlone` runs are a whole paragraph. */
export function adapt(writer: Writer, runs: readonly Run[], isAlone = false): Run[] {
  const { platform, degrade } = writer;
  const showsImages = platform.image && (platform.image.isInline || (isAlone && runs.length === 1));
  const shown = runs.map((run) =>
    run.kind === "image" && (!showsImages || run.link) ? imageAsLink(writer, run) : run,
  );
  return byLink(markStruck(writer, shown))
    .flatMap((label) => {
      const { link, at } = label[0];
      if (!link || link.isBare || (platform.link && (platform.canLabel?.(label, link.url) ?? true))) return label;
      if (platform.link) degrade(at, "A link that cannot have its text as a label is followed by its address");
      return spellOut(label);
    })
    .map((run) => adaptStyles(writer, adaptKind(writer, run)));
}

/** A link as its label and then its address. */
export function spellOut(label: readonly [Run, ...Run[]]): Run[] {
  const { link, at } = label[0];
  if (!link) return [...label];
  const text = link.url.replace(/^mailto:/, "");
  const address = { ...plainRun(text, at), link: { url: link.url, isBare: true } };
  if (textOf(label) === text) return [address];
  return [...label.map((run) => ({ ...run, link: undefined })), plainRun(" (", at), address, plainRun(")", at)];
}

function imageAsLink({ degrade }: Writer, run: Run): Run {
  degrade(run.at, run.link ? "An image in a link is replaced by its description" : "An image is written as a link");
  return { ...run, kind: "text", link: run.link ?? { url: run.imageUrl ?? "", isBare: false } };
}

/** Struck words would say the opposite without their line. */
function markStruck({ platform }: Writer, runs: readonly Run[]): readonly Run[] {
  if (platform.styles.strike) return runs;
  const isStruck = (index: number): boolean => runs[index]?.styles.includes("strike") ?? false;
  return runs.flatMap((run, index) => [
    ...(isStruck(index) && !isStruck(index - 1) ? [plainRun("[deleted: ", run.at)] : []),
    run,
    ...(isStruck(index) && !isStruck(index + 1) ? [plainRun("]", run.at)] : []),
  ]);
}

function adaptKind(writer: Writer, run: Run): Run {
  const { platform, degrade } = writer;
  if (run.kind === "image") {
    const text = platform.image?.describe?.(run.text) ?? run.text;
    if (text !== run.text) degrade(run.at, "Punctuation in an image's description is left out");
    return { ...run, text };
  }
  if (run.kind === "math" && !platform.math) {
    degrade(run.at, "Math is shown as its source");
    return adaptKind(writer, { ...run, kind: platform.code ? "code" : "text" });
  }
  if (run.kind !== "code" || (platform.code && (!run.link || platform.linksCode))) return run;
  degrade(run.at, platform.code ? "Code in a link is written as plain text" : "Inline code is written as plain text");
  return { ...run, kind: "text" };
}

function adaptStyles({ platform, degrade }: Writer, run: Run): Run {
  if (run.styles.length === 0) return run;
  const styles = run.styles.filter((style) => {
    const isKept =
      platform.styles[style] && (run.kind !== "code" || (platform.canStyleCode?.(run.text, style) ?? true));
    if (!isKept) degrade(run.at, `${STYLE_NAMES[style]} is not kept${platform.styles[style] ? " on code" : ""}`);
    return isKept;
  });
  return { ...run, styles };
}
