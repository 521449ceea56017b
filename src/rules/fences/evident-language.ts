const COMMAND =
  /^(?:sudo )?(?:npm|npx|pnpm|yarn|bun|pip3?|uv|git|gh|cd|mkdir|curl|wget|docker|kubectl|cargo|brew|apt(?:-get)?|chmod|export [A-Z_]+=|dotnet|terraform|az|aws)(?: |\b(?<==))/;

const SIGNS: readonly (readonly [language: string, pattern: RegExp])[] = [
  ["python", /^#!.*python/],
  ["js", /^#!.*node/],
  ["sh", /^#!.*\b(?:ba|z)?sh\b/],
  ["console", /^\$ \S/],
  ["php", /^<\?php/],
  ["xml", /^<\?xml/],
  ["html", /^<(?:!doctype html|html)\b/i],
  ["diff", /^(?:diff --git |--- \S.*\n\+\+\+ \S)/],
  ["python", /^(?:def \w+\(.*\).*:$|from [\w.]+ import \w)/m],
  ["go", /^package \w+\n[\s\S]*\nfunc /],
  ["rust", /^fn main\(\) \{/m],
  ["sql", /^(?:SELECT .*(?:\s|\n\s+)FROM|CREATE TABLE|INSERT INTO) /],
  ["dockerfile", /^FROM \S.*\n[\s\S]*^(?:RUN|COPY|CMD) /m],
];

/** The language of a block of code where it is evident, and else `text`. */
export function evidentLanguage(code: string): string {
  const text = code.trim().slice(0, 5000);
  const commands = text.split(/(?<!\\)\n/).filter((line) => !/^\s*(?:#|$)/.test(line));
  if (commands.length > 0 && commands.every((line) => COMMAND.test(line))) return "sh";
  return /^[{[]/.test(text) && isJson(code) ? "json" : (SIGNS.find(([, pattern]) => pattern.test(text))?.[0] ?? "text");
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
