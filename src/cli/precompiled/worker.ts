import { parentPort, workerData } from "node:worker_threads";
import { loadPrecompiled } from "./load.ts";

const { assist } = loadPrecompiled<typeof import("./entry.ts")>(new URL("precompiled/entry.cjs", import.meta.url));
void assist(workerData, (results) => parentPort?.postMessage(results));
