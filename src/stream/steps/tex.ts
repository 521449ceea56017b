const TOKEN = /\\(begin|end)\{([^{}]*)\}|\\[a-zA-Z]+|\\[\s\S]|[{}]/g;
const TWO_ARGUMENTS = /^\\(?:[cdt]?frac|[dt]?binom|overset|underset|stackrel)$/;
/** A command that may still grow, or a sign or command that waits for its argument. */
const DANGLING = /(?<!\\)(?:\\(?:begin|end)\{[^{}]*|\\begin\{array\}(?:\{[^{}]*)?|\\sqrt\[[^\]]*\]?|\\[a-zA-Z]*|[_^])$/;
/** How far from the end a dangling command can start. */
const REACH = 40;

/** Half a formula as one that typesets: without a half-arrived command, and with its groups closed. */
export function completeTex(arrived: string): string {
  let tex = arrived.trimEnd();
  for (let round = 0; round < REACH; round++) {
    const dangling = DANGLING.exec(tex.slice(-REACH))?.[0];
    if (!dangling) break;
    tex = tex.slice(0, -dangling.length).trimEnd();
  }
  const closers: string[] = [];
  let previous = "";
  let awaitsArgument = false;
  for (const { 0: token, 1: edge, 2: environment, index } of tex.matchAll(TOKEN)) {
    if (token === "{") closers.push(TWO_ARGUMENTS.test(previous) ? "}{}" : "}");
    else if (token === "\\left") closers.push("\\right.");
    else if (edge === "begin") closers.push(`\\end{${environment}}`);
    else if (token === "}" || token === "\\right" || edge === "end") {
      awaitsArgument = closers.pop() === "}{}" && index === tex.length - 1;
    }
    previous = token;
  }
  return tex + (awaitsArgument ? "{}" : "") + closers.reverse().join("");
}
