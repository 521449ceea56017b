import { isFailure, type Warning } from "../../agents/plugin.ts";
import { redactSecrets } from "../../rules/safety/secret-patterns.ts";
import { asJson, coloursFor, printable, printError } from "../terminal.ts";

export function printJson(value: unknown): void {
  process.stdout.write(asJson(value));
}

export function printLine(line: string): void {
  process.stdout.write(`${printable(redactSecrets(line))}\n`);
}

export function printWarnings(warnings: readonly Warning[]): void {
  const { yellow, bold } = coloursFor(process.stderr);
  for (const found of warnings) {
    const message = redactSecrets(found.message);
    if (isFailure(found)) printError(message);
    else process.stderr.write(`${bold(yellow(`${found.code}:`))} ${printable(message)}\n`);
  }
}
