/** The parser's native buffers are freed only when the event loop turns. */
const FILES_PER_TURN = 32;

/** The indexes that this thread gets of `count` files. `next` is shared by all threads: the first that none has taken. */
export async function* shareOf(next: Int32Array, count: number): AsyncGenerator<number> {
  for (let taken = 1, index = Atomics.add(next, 0, 1); index < count; taken++, index = Atomics.add(next, 0, 1)) {
    yield index;
    if (taken % FILES_PER_TURN === 0) await new Promise(setImmediate);
  }
}
