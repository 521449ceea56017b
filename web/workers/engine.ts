import { CHAT_FORMATS } from "../../src/convert/chat/chat.ts";
import { type ConvertResult, check, convert, fix, validate } from "../../src/index.ts";
import { PROFILES } from "../../src/rules/profiles.ts";
import { TARGETS } from "../../src/targets/targets.ts";
import { previewOf } from "../preview/preview.ts";
import { diffRows } from "./diff-rows.ts";
import type { Catalogue, EngineRequest, EngineResult, Job, Report } from "./protocol.ts";
import { answerRequests } from "./protocol.ts";

const CATALOGUE: Catalogue = {
  profiles: [...PROFILES.keys()],
  targets: TARGETS.map(({ id }) => id),
  chatFormats: CHAT_FORMATS,
};

/** Changing the panel leaves the job as it was. */
let last: { readonly key: string; readonly report: Report } | undefined;

answerRequests(CATALOGUE, ({ job, view }: EngineRequest): EngineResult => {
  const key = JSON.stringify(job);
  if (last?.key !== key) last = { key, report: reportOn(job) };
  const { report } = last;
  const texts = { input: job.text, result: report.fixed.text };
  if (view.kind === "diff") return { ...report, diff: diffRows(texts.input, texts.result) };
  if (view.kind === "preview") return { ...report, preview: previewOf(texts[view.subject]) };
  if (view.kind === "export") return { ...report, exported: exported(texts[view.subject], view.format, job) };
  return report;
});

function reportOn({ text, path, profile, target, guesses, copy }: Job): Report {
  const options = { path, profile, targets: target };
  const fixed = fix(text, { ...options, unsafe: guesses });
  const input = validate(text, { copy });
  const result = fixed.changed ? validate(fixed.text, { copy }) : input;
  return { checked: check(text, options), fixed, validation: { input, result } };
}

function exported(text: string, to: string, { path, target }: Job): ConvertResult {
  if (to === "markdown") return { from: to, to, text, losses: [] };
  return convert(text, { to, from: target, path, standalone: to === "html" });
}
