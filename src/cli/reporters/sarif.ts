import manifest from "../../../package.json" with { type: "json" };
import { CATALOG } from "../../rules/profiles.ts";
import { asJson } from "../terminal.ts";
import type { Outcome } from "./outcome.ts";

/** SARIF 2.1.0, for code scanning. */
export function reportSarif({ files, failures }: Outcome): string {
  const results = files.flatMap(({ path, findings }) =>
    findings.map(({ rule, severity, message, line, column, endLine, endColumn, fix, cites }) => ({
      ruleId: rule,
      level: severity,
      message: { text: plain(message) },
      locations: [
        {
          physicalLocation: {
            artifactLocation: artifact(path),
            region: { startLine: line, startColumn: column, endLine, endColumn },
          },
        },
      ],
      properties: { fix, cites },
    })),
  );
  const rules = CATALOG.rules.map(({ id, summary, why, severity }) => ({
    id,
    shortDescription: { text: summary },
    fullDescription: { text: why },
    help: { text: why },
    defaultConfiguration: { level: severity },
  }));
  const notifications = failures.map(({ path, message }) => ({
    level: "error",
    message: { text: plain(message) },
    locations: [{ physicalLocation: { artifactLocation: artifact(path) } }],
  }));
  const run = {
    tool: { driver: { name: "proofmark", version: manifest.version, rules } },
    invocations: [{ executionSuccessful: failures.length === 0, toolExecutionNotifications: notifications }],
    columnKind: "utf16CodeUnits",
    results,
  };
  return asJson({ $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] });
}

function artifact(path: string): { uri: string } {
  return { uri: path.split("/").map(encodeURIComponent).join("/") };
}

/** SARIF reads `[text](target)` in a message as a link, and `{0}` as a placeholder. */
function plain(message: string): string {
  return message.replace(/[[\]]/g, "\\$&").replace(/[{}]/g, "$&$&");
}
