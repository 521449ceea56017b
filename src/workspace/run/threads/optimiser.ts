/** By the major version of V8, which prints an error for a flag that it does not know. */
const PATIENCE: Readonly<Record<string, string>> = {
  11: "--interrupt-budget=600000 --no-turbo-inlining",
  12: "--invocation-count-for-turbofan=15000 --no-turbo-inlining",
  13: "--invocation-count-for-turbofan=45000 --invocation-count-for-maglev=2000",
};
/** A tree outlives a collection or two, and V8 would take that for a reason to make all later ones in the old space. */
const SHORT_LIVES = "--no-allocation-site-pretenuring --semi-space-growth-factor=16";

/**
 * Has V8 optimise only the hottest code. As it comes, it spends as long on compiling as a run takes, on the cores that
 * the threads need. It holds for the whole process, in which saved bytecode is refused from then on.
 */
export function optimiseLess(): void {
  const flags = PATIENCE[process.versions.v8.split(".")[0] ?? ""];
  if (flags) process.getBuiltinModule("node:v8").setFlagsFromString(`${flags} ${SHORT_LIVES}`);
}
