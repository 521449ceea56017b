import { parentPort, workerData } from "node:worker_threads";
import { loadPrecompiled } from "./load.ts";

const { work } = loadPrecompiled<typeof import("./entry.ts")>(new URL("precompiled/entry.cjs", import.meta.url));
void work(workerData, (results) => parentPort?.postMessage(results));
