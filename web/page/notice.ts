import { byId } from "./elements.ts";

const SHOWN_MS = { done: 4000, problem: 10_000 };

let timer: number | undefined;

/** Says for a moment what came of an action, also to a screen reader. */
export function notify(message: string, kind: keyof typeof SHOWN_MS = "done"): void {
  const notice = byId("notice");
  notice.textContent = message;
  notice.dataset.kind = kind;
  clearTimeout(timer);
  timer = window.setTimeout(() => notice.replaceChildren(), SHOWN_MS[kind]);
}
