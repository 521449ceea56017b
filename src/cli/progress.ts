const SILENT_MS = 500;
const REDRAW_MS = 100;

/** One line on a terminal, which appears once a run takes long and is gone when it ends. Nothing elsewhere. */
export function progressLine(label: string): ((done: number, total: number) => void) | undefined {
  const { stderr, env } = process;
  if (!stderr.isTTY || env.TERM === "dumb") return undefined;
  let [nextDraw, isShown] = [Date.now() + SILENT_MS, false];
  return (done, total) => {
    if (done < total ? Date.now() < nextDraw : !isShown) return;
    [nextDraw, isShown] = [Date.now() + REDRAW_MS, done < total];
    stderr.write(`\r${isShown ? `${label}: ${done} of ${total}` : ""}\u001B[K`);
  };
}
