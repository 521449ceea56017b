import type { EditedFile } from "../../features/hook/edited-file.ts";
import { type ReviewOptions, reviewEdits } from "../../features/hook/review.ts";
import { ownSignals } from "../../workspace/signals.ts";

export interface Answer {
  /** For the model. Empty when all is sound. */
  readonly context: string;
  /** For the user. */
  readonly problems: readonly string[];
}

export async function answerEdits(edits: readonly EditedFile[], options: ReviewOptions): Promise<Answer> {
  ownSignals();
  const review = await reviewEdits(edits, options);
  if (review.files.length + review.elisions.length === 0) return { context: "", problems: review.problems };
  const { describeReview, warnOfLoss } = await import("./message.ts");
  return { context: describeReview(review), problems: [...warnOfLoss(review), ...review.problems] };
}
