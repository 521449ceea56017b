import { z } from "zod";
import { PROFILES } from "../rules/profiles.ts";

const MAX_NAME_LENGTH = 1024;
const MAX_PATHS = 1000;

/** A path, an address, or some other short text. */
export const name = z.string().min(1).max(MAX_NAME_LENGTH);
export const paths = z.array(name).min(1).max(MAX_PATHS).optional();
export const text = z.string().optional();
export const flag = z.boolean().optional();
export const line = z.int().min(1).optional();
export const offset = z.int().min(0).optional();
export const profile = z.enum([...PROFILES.keys()]).optional();
