// The time for one chunk near the start and at the end of long answers.
// Usage, after a build: node bench/heal.mjs [the build to load, dist/index.js by default]
import { pathToFileURL } from "node:url";
import { LONG_ANSWERS } from "./long-answers.mjs";

const LINES = 5000;
const CHUNK_LENGTH = 16;

const build = process.argv[2] ? pathToFileURL(process.argv[2]) : new URL("../dist/index.js", import.meta.url);
const { createHealer } = await import(build.href);

function chunkTimes(answer) {
  const healer = createHealer();
  const times = [];
  for (let at = 0; at < answer.length; at += CHUNK_LENGTH) {
    const chunk = answer.slice(at, at + CHUNK_LENGTH);
    const start = performance.now();
    healer.push(chunk);
    times.push(performance.now() - start);
  }
  return times;
}

const mean = (times) => (times.reduce((sum, time) => sum + time, 0) / times.length).toFixed(2);

console.log("| Answer | Size | First tenth | Last tenth |\n| --- | ---: | ---: | ---: |");
for (const [name, answerOf] of Object.entries(LONG_ANSWERS)) {
  chunkTimes(answerOf(LINES / 10)); // Warms the compiler up.
  const answer = answerOf(LINES);
  const times = chunkTimes(answer);
  const tenth = Math.floor(times.length / 10);
  const size = `${Math.round(answer.length / 1000)} KB`;
  console.log(`| ${name} | ${size} | ${mean(times.slice(0, tenth))} ms | ${mean(times.slice(-tenth))} ms |`);
}
