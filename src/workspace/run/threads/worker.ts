import { type Assignment as Plain, type SentResult, work as workOn } from "../threads.ts";

export type { SentResult };
export type Assignment<Manner> = Plain & { readonly manner: Manner };

export function work(assignment: Plain, _: unknown, send: (results: SentResult[]) => void): Promise<void> {
  return workOn(assignment, send);
}
