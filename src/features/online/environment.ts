import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import { setTimeout as sleep } from "node:timers/promises";

/** The clock and the name service, which tests replace. */
export interface Environment {
  now(): number;
  sleep(milliseconds: number): Promise<void>;
  lookup(host: string): Promise<readonly LookupAddress[]>;
}

export const SYSTEM: Environment = {
  now: Date.now,
  sleep,
  lookup: (host) => lookup(host, { all: true }),
};
