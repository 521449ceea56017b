import { expect, it } from "vitest";
import { inStep } from "../../src/workspace/run/in-step.ts";

/** Runs a task for each size, and notes the order of their stages. */
function run(sizes: number[]) {
  const stages = [];
  function* task(index: number) {
    stages.push(`read ${index}`);
    if (sizes[index] === 0) return "skipped";
    yield sizes[index];
    stages.push(`check ${index}`);
    return sizes[index];
  }
  return { results: [...inStep(sizes.keys(), task)], stages };
}

it("takes small tasks through each stage together, and keeps the order of one that ends early", () => {
  expect(run([5, 0, 7])).toEqual({
    stages: ["read 0", "read 1", "read 2", "check 0", "check 2"],
    results: [5, "skipped", 7].map((result, key) => ({ key, result })),
  });
});

it("finishes a large task before it starts another", () => {
  expect(run([1_000_000, 5]).stages).toEqual(["read 0", "check 0", "read 1", "check 1"]);
});

it("holds only a few tasks at a time, and loses none", () => {
  const { stages, results } = run(Array(100).fill(1));
  expect(stages.indexOf("check 0")).toBeLessThan(20);
  expect(results.map(({ key }) => key)).toEqual([...Array(100).keys()]);
});
