/** `+---+`, `┌───┐` */
const BOX_EDGE = /\+[-=]{2,}\+|[┌┏╔╭][┬╦┴▼ ]*[─━═].{0,500}[┐┓╗╮]|[└┗╚╰][─━═].{0,500}[┘┛╝╯]/;
/** A line of nothing but arrowheads and strokes: `▼   ▼`, `|  v` */
const ARROWHEADS = /^[\s|│/\\]*[↓▼↑▲vV^][\s|│/\\↓▼↑▲vV^]*$/;
/** `v` and `^` are arrowheads only under such a line. */
const SHAFT = /^\s*[|│][\s|│]*$/;

/** Boxes or a flowchart drawn with characters. A folder tree is not one: it is a list already. */
export function isDrawing(lines: readonly string[]): boolean {
  const texts = lines.map((line) => line.slice(0, 400));
  const arrows = texts.filter(
    (text, index) => ARROWHEADS.test(text) && (/[↓▼↑▲]/.test(text) || SHAFT.test(texts[index - 1] ?? "")),
  );
  return texts.filter((text) => BOX_EDGE.test(text)).length >= 2 || arrows.length >= 2;
}
