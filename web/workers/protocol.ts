import type { CheckResult, ConvertResult, Copy, FixResult, Validation } from "../../src/index.ts";
import type { Preview } from "../preview/preview.ts";

/** A worker says once that it is ready, and then answers each request. */
export type Message<ReadyData, Result> = { ready: ReadyData } | { result: Result } | { failure: string };

export interface Catalogue {
  readonly profiles: readonly string[];
  readonly targets: readonly string[];
  readonly chatFormats: readonly string[];
}

/** The text in the editor, or that text with its fixes. */
export type TextChoice = "input" | "result";

/** Only the panel in view is worked out. */
export type ViewRequest =
  | { readonly kind: "findings" | "tests" | "diff" }
  | { readonly kind: "preview"; readonly subject: TextChoice }
  | { readonly kind: "export"; readonly subject: TextChoice; readonly format: string };

export interface Job {
  readonly text: string;
  readonly path: string | undefined;
  readonly profile: string;
  readonly target: string | undefined;
  readonly guesses: boolean;
  readonly copy: Copy | undefined;
}

export interface EngineRequest {
  readonly job: Job;
  readonly view: ViewRequest;
}

export interface Report {
  readonly checked: CheckResult;
  readonly fixed: FixResult;
  readonly validation: Readonly<Record<TextChoice, Validation>>;
}

export interface DiffRow {
  readonly kind: "same" | "removed" | "added" | "gap";
  /** In the input, but for an added row. */
  readonly line: number;
  readonly parts: readonly { readonly text: string; readonly isChanged: boolean }[];
}

export interface EngineResult extends Report {
  /** Null where it would take too long. */
  readonly diff?: readonly DiffRow[] | null;
  readonly preview?: Preview;
  readonly exported?: ConvertResult;
}

/** Errors that a text or a setting can cause, as against a bug. */
const EXPECTED_ERRORS = ["LimitError", "OptionError"];

export function answerRequests<ReadyData, Request, Result>(
  readyData: ReadyData,
  work: (request: Request) => Result,
): void {
  const post = (message: Message<ReadyData, Result>): void => self.postMessage(message);
  self.addEventListener("message", ({ data }: MessageEvent<Request>) => {
    try {
      post({ result: work(data) });
    } catch (error) {
      post({ failure: explain(error) });
    }
  });
  post({ ready: readyData });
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
