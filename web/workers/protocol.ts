import type { CheckResult, ConvertResult, Copy, FixResult, Validation } from "../../src/index.ts";
import type { Preview } from "../preview/preview.ts";

/** A worker says once that it is ready, and then answers each request. */
export type Message<Greeting, Result> = { ready: Greeting } | { result: Result } | { failure: string };

export interface Catalogue {
  readonly profiles: readonly string[];
  readonly targets: readonly string[];
  readonly chatFormats: readonly string[];
}

/** The text in the editor, or that text with its fixes. */
export type Subject = "input" | "result";

/** Only the panel in view is worked out. */
export type ViewRequest =
  | { readonly kind: "findings" | "tests" | "diff" }
  | { readonly kind: "preview"; readonly subject: Subject }
  | { readonly kind: "export"; readonly subject: Subject; readonly format: string };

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
  readonly validation: Readonly<Record<Subject, Validation>>;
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
