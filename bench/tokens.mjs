// Counts the tokens that the agent profile saves on a folder's .md files. It changes none of them.
import { spawnSync } from "node:child_process";
import { CLI, report, requireArguments } from "./measure.mjs";

const [folder, barPercent] = requireArguments("node bench/tokens.mjs FOLDER BAR_PERCENT", 2);
const words = ["fix", `${folder}/**/*.md`, "--profile", "agent", "--stats", "--diff", "--format", "json"];
const { stdout } = spawnSync(process.execPath, [CLI, ...words], { encoding: "utf8", maxBuffer: Infinity });

const { before, after } = JSON.parse(stdout).tokens;
const saved = (100 * (before - after)) / before;
report(`tokens of ${folder}`, saved >= Number(barPercent), { before, after, saved: saved.toFixed(2) });
