import type { IncomingHttpHeaders } from "node:http";
import { SECOND } from "./settings.ts";

/** The milliseconds for which a server asks to be left alone, if it does. */
export function retryAfter(
  { "retry-after": written = "", date = "" }: IncomingHttpHeaders,
  now: number,
): number | undefined {
  if (/^\d+(?:\.\d+)?$/.test(written)) return Number(written) * SECOND;
  const until = httpDate(written);
  // By the server's own clock, which may differ from ours.
  return until === undefined ? undefined : Math.max(0, until - (httpDate(date) ?? now));
}

function httpDate(text: string): number | undefined {
  // `Date.parse` makes a date of nearly anything, and takes one without a zone as local.
  const time = /\d\d:\d\d:\d\d/.test(text)
    ? Date.parse(/GMT|UTC|[+-]\d{4}$/.test(text) ? text : `${text} GMT`)
    : Number.NaN;
  return Number.isNaN(time) ? undefined : time;
}
