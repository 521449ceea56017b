import { execFileSync } from "node:child_process";

/** Vitest runs this before the tests of a project that uses dist, so that none meets a stale build. */
export default function build({ config }) {
  execFileSync(process.execPath, ["scripts/build.mjs", ...config.provide.parts], {
    cwd: config.root,
    stdio: "inherit",
  });
}
