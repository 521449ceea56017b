import { type Command, InvalidArgumentError, Option } from "commander";

/** Both names of a preview. Commander keeps the value under the second. */
export const AS_DIFF = "--dry-run, --diff";
export const AS_DRY_RUN = "--diff, --dry-run";

export const CONFIG_FLAG = ["-c, --config <file>", "use this config instead of the nearest .proofmark.yaml"] as const;

export const ENCODING_FLAG = [
  "--encoding <name>",
  "the encoding of input without a BOM, such as windows-1251 or cp949 (default: utf-8)",
] as const;

/** `--format`, with `--json` as its short form. It has `-f` unless the command gives that another meaning. */
export function addFormatOptions(
  command: Command,
  formats: readonly string[] = ["text", "json"],
  flags = "-f, --format <name>",
): Command {
  return command
    .addOption(new Option(flags, "how to report").choices(formats).default("text"))
    .option("--json", "the same as --format json")
    .on("option:json", () => command.setOptionValueWithSource("format", "json", "cli"));
}

/** Refuses a second path, with `advice`. Commander's own message would only say that there are too many arguments. */
export function takeOneFile(command: Command, advice: string): Command {
  return command.allowExcessArguments().hook("preAction", () => {
    if (command.args.length > 1) command.error(`error: ${command.name()} takes one file. ${advice}`);
  });
}

export function appendList(value: string, earlier: string[] = []): string[] {
  return [...earlier, ...value.split(",").map((name) => name.trim())];
}

export function parseCount(value: string): number {
  if (!/^\d+$/.test(value)) throw new InvalidArgumentError("Give a whole number, 0 or more.");
  return Number(value);
}
