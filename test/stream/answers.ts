import { readFileSync } from "node:fs";

export const ANSWERS = ["how-to.md", "derivation.md"].map((name) => ({
  name,
  answer: readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8"),
}));
