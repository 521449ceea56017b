import { type Fence, ZERO_WIDTH_SPACE } from "../platform.ts";

/** For a platform on which any three backticks end a block, and nothing escapes them. */
export function partBackticks(code: string): string {
  return code.replace(/`{3,}/g, (run) => [...run].join(ZERO_WIDTH_SPACE));
}

/** A language that is not one plain word would be shown as code, so it is dropped. */
export function backtickFence(language: string | undefined, escapeLine: Fence["escape"], run = "```"): Fence {
  const keepsLanguage = /^[\w+#.-]{1,30}$/.test(language ?? "");
  return { open: [keepsLanguage ? run + language : run], close: [run], keepsLanguage, escape: escapeLine };
}
