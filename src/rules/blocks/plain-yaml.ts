const QUOTED = String.raw`"[^"\\\n]*"|'[^'\n]*'`;
const SCALAR = String.raw`(?:[\w/.\u00C0-\uD7FF](?:[^:#\n\t]|:(?=\S))*(?<! )|${QUOTED})`;
const WORD = String.raw`(?:\w[\w./-]*|${QUOTED})`;
const VALUE = String.raw`(?:${SCALAR}|\[(?:${WORD}(?:, ?${WORD})*)?\])`;
const ENTRY = new RegExp(String.raw`^([A-Za-z][\w-]{0,200}):(?: +(${VALUE}|[|>][-+]?))? *$`);
const ITEM = new RegExp(`^- +${VALUE} *$`);
/** A much longer value would overflow the stack of those patterns. */
const LONGEST = 1_000_000;
const DEEPEST = 4;

/** Whether a text is surely valid YAML. Most front matter is, and the parser takes longer than all rules together. */
export function isPlainYaml(yaml: string): boolean {
  if (yaml.length > LONGEST || yaml.includes("\t")) return false;
  return isPlainMapping(
    yaml.split("\n").filter((line) => line !== ""),
    0,
  );
}

function isPlainMapping(lines: readonly string[], depth: number): boolean {
  const keys = new Set<string>();
  for (let at = 0; at < lines.length; ) {
    const { 1: key, 2: value } = ENTRY.exec(lines[at++] as string) ?? [];
    if (key === undefined || keys.has(key.toLowerCase())) return false;
    keys.add(key.toLowerCase());
    const from = at;
    while (lines[at]?.startsWith(" ")) at++;
    if (at > from && !isPlainBody(value, lines.slice(from, at), depth)) return false;
  }
  return true;
}

/** The indented lines under an entry: the text of a block scalar, a list or a mapping. */
function isPlainBody(value: string | undefined, lines: readonly string[], depth: number): boolean {
  const width = (lines[0] as string).search(/[^ ]/);
  if (!lines.every((line) => line.search(/[^ ]/) >= Math.max(1, width)) || width < 1) return false;
  if (value !== undefined) return value.startsWith("|") || value.startsWith(">");
  const inner = lines.map((line) => line.slice(width));
  return inner.every((line) => ITEM.test(line)) || (depth < DEEPEST && isPlainMapping(inner, depth + 1));
}
