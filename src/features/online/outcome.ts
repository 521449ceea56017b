import { STATUS_CODES } from "node:http";
import type { WebVerdict } from "../../engine/surroundings.ts";
import type { SkipReason } from "./policy.ts";

export const DEAD_CAUSES = [404, 410, "no-such-host"] as const;

/** What is known for sure, and so may be cached. */
export type DefiniteOutcome =
  | { readonly kind: "alive" }
  | { readonly kind: "dead"; readonly cause: (typeof DEAD_CAUSES)[number]; readonly isRedirected?: boolean };

/** What became of an address. `silent`: no answer came, which may be the fault of this machine's own connection. */
export type Outcome =
  | DefiniteOutcome
  | { readonly kind: "doubtful" | "silent"; readonly reason: string }
  | { readonly kind: "skipped"; readonly reason: SkipReason }
  | { readonly kind: "offline" };

export function outcomeOfStatus(status: number): Outcome {
  if (status >= 200 && status < 300) return { kind: "alive" };
  if (status === 404 || status === 410) return { kind: "dead", cause: status };
  const mayBeBotBlock = [401, 403, 429, 999].includes(status);
  return { kind: "doubtful", reason: `${answers(status)}${mayBeBotBlock ? ", which a reader may not get" : ""}` };
}

const NO_ROUTE = "there is no route to the host";
const NO_ANSWER_REASONS: Readonly<Record<string, string>> = {
  ETIMEDOUT: "the server did not answer in time",
  ECONNREFUSED: "the server refused the connection",
  ECONNRESET: "the server hung up",
  EPIPE: "the server hung up",
  ENETUNREACH: NO_ROUTE,
  ENETDOWN: NO_ROUTE,
  EHOSTUNREACH: NO_ROUTE,
  EAI_AGAIN: "the host's name could not be looked up",
};

export function outcomeOfError(code: string): Outcome {
  const reason = NO_ANSWER_REASONS[code];
  if (reason) return { kind: "silent", reason };
  return { kind: "doubtful", reason: `${failureOf(code)} (${code})` };
}

function failureOf(code: string): string {
  // A browser may hold a certificate that Node lacks, or fetch it.
  if (/CERT|SIGNATURE/.test(code)) return "the certificate was not accepted";
  if (/^(?:EPROTO$|ERR_SSL_)/.test(code)) return "no secure connection could be made";
  return code.startsWith("HPE_") ? "the server's answer is not valid HTTP" : "the request failed";
}

export function verdictOf(outcome: Outcome, hasCredentials: boolean): WebVerdict | undefined {
  if (outcome.kind === "doubtful" || outcome.kind === "silent") return { status: "unverified", reason: outcome.reason };
  if (outcome.kind !== "dead") return undefined;
  const { cause, isRedirected } = outcome;
  const redirect = isRedirected ? "it redirects, and then " : "";
  if (cause === "no-such-host") return { status: "dead", reason: `${redirect}the host does not exist` };
  // Private repositories answer 404 to strangers.
  if (hasCredentials) return { status: "unverified", reason: `its credentials were not sent, and ${answers(cause)}` };
  return { status: "dead", reason: redirect + answers(cause) };
}

/** With the standard's phrase for the status, since the server's own could hold anything. */
function answers(status: number): string {
  return `the server answers ${status} ${STATUS_CODES[status] ?? ""}`.trimEnd();
}
