/** By the major version of V8, which prints an error for a flag that it does not know. */
const PATIENCE: Readonly<Record<string, string>> = {
  11: "--interrupt-budget=2000000",
  12: "--invocation-count-for-turbofan=45000",
  13: "--invocation-count-for-turbofan=45000",
};

/**
 * Has V8 optimise only the hottest code. As it comes, it spends as long on compiling as a run takes, on the cores that
 * the threads need. It holds for the whole process, in which saved bytecode is refused from then on.
 */
export function optimiseLess(): void {
  const flag = PATIENCE[process.versions.v8.split(".")[0] ?? ""];
  if (flag) process.getBuiltinModule("node:v8").setFlagsFromString(flag);
}
