/** By the major version of V8, which prints an error for a flag that it does not know. */
const LATER_OPTIMISATION: Readonly<Record<string, string>> = {
  11: "--interrupt-budget=600000 --no-turbo-inlining",
  12: "--invocation-count-for-turbofan=15000 --no-turbo-inlining",
  13: "--invocation-count-for-turbofan=45000 --invocation-count-for-maglev=2000",
};
/** A syntax tree outlives a collection or two, after which V8 would allocate all later trees in the old space. */
const NO_PRETENURING = "--no-allocation-site-pretenuring --semi-space-growth-factor=16";

/**
 * Has V8 optimise only the hottest code. By default it spends as long on compiling as a run takes, on the cores that
 * the threads need. The flags hold for the whole process, which refuses saved bytecode from then on.
 */
export function optimiseLess(): void {
  const flags = LATER_OPTIMISATION[process.versions.v8.split(".")[0] ?? ""];
  if (flags) process.getBuiltinModule("node:v8").setFlagsFromString(`${flags} ${NO_PRETENURING}`);
}
