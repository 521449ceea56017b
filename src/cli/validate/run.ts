import { extname, resolve } from "node:path";
import manifest from "../../../package.json" with { type: "json" };
import { type Declaration, declarationOf, Envelope, judgeClaim } from "../../aix/envelope.ts";
import { parseFieldPath } from "../../aix/json/field-path.ts";
import { JsonError } from "../../aix/json/tree.ts";
import { ledgerRecord, type Provenance } from "../../aix/ledger.ts";
import { type ConformanceLevel, reaches } from "../../aix/levels.ts";
import type { Copy, CopyFormat } from "../../aix/round-trip/copy.ts";
import { CopyLimitError, type Validation, validate } from "../../aix/validate.ts";
import { UTF8 } from "../../document/encoding.ts";
import { DEFAULT_LIMITS, type Limits } from "../../document/limits.ts";
import { quoted } from "../../engine/wording.ts";
import { decodeHtml } from "../../features/convert-files/html-charset.ts";
import { decode, type Naming } from "../../workspace/encoding.ts";
import { explainFailure, UsageError } from "../../workspace/errors.ts";
import { appendRecord, fingerprint } from "../../workspace/ledger-file.ts";
import { isMarkdownName } from "../../workspace/paths.ts";
import { Project } from "../../workspace/project.ts";
import { requireInProject } from "../../workspace/rewritable.ts";
import { EXIT } from "../exit-codes.ts";
import { SingleInput } from "../single-input.ts";
import { asJson, coloursFor, printError } from "../terminal.ts";
import { describeReport, type Report } from "./report.ts";

export interface ValidateFlags extends Provenance {
  readonly level?: ConformanceLevel;
  readonly format: "text" | "json";
  readonly copy?: string;
  readonly copyFormat?: CopyFormat;
  readonly field?: string;
  readonly declare?: boolean;
  readonly ledger?: string;
  readonly config?: string;
  readonly encoding?: string;
}

export async function runValidate(file: string | undefined, flags: ValidateFlags): Promise<void> {
  const input = new SingleInput(file, "an answer");
  const copyInput = flags.copy === undefined ? undefined : new SingleInput(flags.copy, "the copy");
  refuseIdleFlags(flags);
  if (copyInput && !copyInput.path && !input.path)
    throw new UsageError("the answer and its copy cannot both be standard input. Name a file for one.");
  const project = new Project({ cwd: process.cwd(), configPath: flags.config, flags: {}, encoding: flags.encoding });
  const { chosenEncoding } = project;
  const limits = limitsFor(project, input);
  const encodingOf = ({ path, name }: SingleInput): Naming => project.encodingOf(path ?? resolve(name));
  // JSON is UTF-8, whatever the config says of documents.
  const encoding = flags.field === undefined ? encodingOf(input) : (chosenEncoding ?? UTF8);
  const saved = await input.read(limits, (bytes) => decode(bytes, encoding));
  const copyFormat = copyInput && (flags.copyFormat ?? formatOfName(copyInput.name));
  const savedCopy = await copyInput?.read(limits, (bytes) =>
    copyFormat === "html"
      ? decodeHtml(bytes, chosenEncoding, encodingOf(copyInput))
      : decode(bytes, encodingOf(copyInput)),
  );
  const { markdown, declaration } = unwrap(saved.text, input, flags);

  const copy: Copy | undefined = savedCopy && { text: savedCopy.text, format: copyFormat };
  let validation: Validation;
  try {
    validation = validate(markdown, { copy, limits });
  } catch (error) {
    throw (error instanceof CopyLimitError && copyInput ? copyInput : input).failure(error);
  }

  const claim = declaration ? judgeClaim(declaration, validation) : null;
  const required = flags.level ?? declaration?.conformanceLevel ?? "standard";
  // With --level, the user has said what is enough of a claim that cannot be verified.
  const isClaimAccepted = !claim || claim.status === "holds" || (claim.status === "not-verifiable" && !!flags.level);
  const place = { path: input.name, field: flags.field ?? null, copy: copyInput?.name ?? null };
  const valid = reaches(validation.level, required) && isClaimAccepted;
  let report: Report = { valid, ...place, required, ...validation, declaration: claim, ledger: null };
  process.exitCode = valid ? EXIT.fine : EXIT.errorsRemain;

  if (flags.ledger !== undefined) {
    const record = ledgerRecord(
      {
        date: new Date(),
        validatorVersion: manifest.version,
        input: { ...fingerprint(input.name, saved.bytes), field: place.field },
        copy: copyInput && savedCopy ? fingerprint(copyInput.name, savedCopy.bytes) : null,
        validation,
        claim,
      },
      flags,
    );
    try {
      requireInProject(new Project({ cwd: process.cwd(), flags: {} }), resolve(flags.ledger), "user");
      appendRecord(flags.ledger, record);
      report = { ...report, ledger: { path: flags.ledger, ...record.evidence } };
    } catch (error) {
      printError(`${flags.ledger}: ${explainFailure(error)}`);
      process.exitCode = EXIT.failure;
    }
  }
  print(report, flags);
}

function refuseIdleFlags({ copy, copyFormat, ledger, generator, raw, via }: ValidateFlags): void {
  if (copyFormat && copy === undefined) throw new UsageError("--copy-format is about a copy. Add --copy FILE.");
  if (ledger === undefined && (generator || raw || via))
    throw new UsageError("--generator, --raw and --via describe a ledger record. Add --ledger FILE.");
}

/** Apart from the encoding, nothing else in a config has a say in conformance. */
function limitsFor({ configs }: Project, { path, name }: SingleInput): Limits {
  return { ...DEFAULT_LIMITS, ...configs.settingsFor(path ?? resolve(name)).options.limits };
}

/** A `.txt` file may well hold Markdown: most chat interfaces put it on the clipboard as plain text. */
function formatOfName(name: string): CopyFormat | undefined {
  if (/^\.x?html?$/i.test(extname(name))) return "html";
  return isMarkdownName(name) ? "markdown" : undefined;
}

function unwrap(
  text: string,
  input: SingleInput,
  { field, declare }: ValidateFlags,
): { markdown: string; declaration?: Declaration | undefined } {
  try {
    if (field === undefined) {
      refuseBareJson(text, input.name);
      return { markdown: text };
    }
    const path = parseFieldPath(field);
    const envelope = new Envelope(text);
    // --declare is there to replace a declaration, sound or not.
    return { markdown: envelope.markdownAt(path), declaration: declare ? undefined : envelope.declaration };
  } catch (error) {
    throw error instanceof JsonError ? new UsageError(`${input.name}: ${error.message}`) : error;
  }
}

/** As Markdown it would be one paragraph, and pass. */
function refuseBareJson(text: string, name: string): void {
  const isNamedJson = /\.jsonl?$/i.test(name);
  if (!isNamedJson && (isMarkdownName(name) || !/^\s*(?:\[\s*)?\{\s*"/.test(text))) return;
  let likely: string | undefined;
  try {
    likely = new Envelope(text).likelyField;
  } catch (error) {
    if (isNamedJson || !(error instanceof JsonError)) throw error;
    return;
  }
  throw new JsonError(
    `it is JSON. Say where the Markdown is with --field${likely ? `, such as ${quoted(likely)}` : ""}.`,
  );
}

function print(report: Report, { declare, format }: ValidateFlags): void {
  const { level, valid, ledger } = report;
  const stream = declare ? process.stderr : process.stdout;
  if (!declare || !valid || ledger)
    stream.write(format === "json" ? asJson(report) : describeReport(report, coloursFor(stream), !declare));
  if (!declare) return;
  if (valid && level !== "none") process.stdout.write(asJson(declarationOf(level)));
  else {
    const offer = level === "none" ? "" : ` --level ${level} declares what it does reach.`;
    printError(`${report.path} does not reach ${report.required}, so nothing is declared.${offer}`);
  }
}
