import type { Message } from "./protocol.ts";

/** Errors that a text or a setting can cause, as against a bug. */
const EXPECTED_ERRORS = ["LimitError", "OptionError"];

export function answerRequests<Greeting, Request, Result>(
  greeting: Greeting,
  work: (request: Request) => Result,
): void {
  const post = (message: Message<Greeting, Result>): void => self.postMessage(message);
  self.addEventListener("message", ({ data }: MessageEvent<Request>) => {
    try {
      post({ result: work(data) });
    } catch (error) {
      post({ failure: explain(error) });
    }
  });
  post({ ready: greeting });
}

function explain(error: unknown): string {
  if (!(error instanceof Error && EXPECTED_ERRORS.includes(error.name)))
    return `This is a bug in proofmark, not in your text: ${String(error)}`;
  // The page has no config file in which to raise a limit.
  const remedy = error.message.replace(
    /Split or exclude it, or raise (\S+)\.$/,
    "Split it, or raise $1 for the command.",
  );
  return `This text cannot be checked: ${remedy}`;
}
