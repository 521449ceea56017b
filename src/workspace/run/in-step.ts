/** Work that pauses between its stages. The first pause tells how many characters it holds. */
export type Staged<T> = Generator<number | undefined, T, undefined>;

const MOST_TASKS = 8;
const MOST_CHARACTERS = 80_000;

export function finished<T>(task: Staged<T>): T {
  for (;;) {
    const step = task.next();
    if (step.done) return step.value;
  }
}

/**
 * Takes a few tasks through each stage before the next, and gives their results in order. The code of all stages does
 * not fit in a processor's cache, so one task after another takes about a tenth longer.
 */
export function* inStep<K, T>(keys: Iterable<K>, start: (key: K) => Staged<T>): Generator<{ key: K; result: T }> {
  let group: Started<K, T>[] = [];
  let characters = 0;
  for (const key of keys) {
    const task = start(key);
    const step = task.next();
    group.push({ key, task, step });
    characters += step.done ? 0 : (step.value ?? 0);
    if (group.length < MOST_TASKS && characters < MOST_CHARACTERS) continue;
    yield* finishedTogether(group);
    [group, characters] = [[], 0];
  }
  yield* finishedTogether(group);
}

interface Started<K, T> {
  readonly key: K;
  readonly task: Staged<T>;
  step: IteratorResult<number | undefined, T>;
}

function finishedTogether<K, T>(group: readonly Started<K, T>[]): { key: K; result: T }[] {
  while (group.some(({ step }) => !step.done)) {
    for (const started of group) if (!started.step.done) started.step = started.task.next();
  }
  return group.map(({ key, step }) => ({ key, result: step.value as T }));
}
