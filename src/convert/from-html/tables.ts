import type { Element, Root } from "hast";
import type { Handle } from "hast-util-to-mdast";
import type { AlignType, Nodes, PhrasingContent, RootContent, TableCell, TableRow } from "mdast";
import { attribute, element, findElement, isElement, placed, replaceElements } from "../hast.ts";
import type { LoseNode } from "../loss.ts";
import { HTML_BREAK, inlineHtml, MAX_PADDED_CELLS } from "../markdown.ts";

/** Old pages and mail place their text with tables, which as Markdown tables would be one unreadable line. */
export function unwrapLayoutTables(parent: Root | Element, lose: LoseNode): void {
  replaceElements(parent, (table) => {
    if (table.tagName !== "table") return undefined;
    const cells = rowsOf(table).flatMap(cellsOf);
    const hasHeader = cells.some(({ tagName }) => tagName === "th");
    const holdsPage = (): boolean => !!findElement(table, ({ tagName }) => /^(?:table|pre|h[1-6])$/.test(tagName));
    const isLayout = attribute(table, "role") === "presentation" || (!hasHeader && (cells.length < 2 || holdsPage()));
    if (!isLayout) return undefined;
    if (cells.length > 1) lose(table, "The table only lays out the page, so its cells follow one another");
    const blocks = placed(
      element("div", table.properties, [...captionsOf(table), ...cells.map((cell) => ({ ...cell, tagName: "div" }))]),
      table,
    );
    unwrapLayoutTables(blocks, lose);
    return [blocks];
  });
}

function rowsOf(table: Element): Element[] {
  const groups = ["thead", "tbody", "tfoot"].flatMap((name) => table.children.filter((node) => isElement(node, name)));
  return groups.flatMap(({ children }) => children.filter((node) => isElement(node, "tr")));
}

function cellsOf(row: Element): Element[] {
  return row.children.filter((node) => isElement(node, "td", "th"));
}

function captionsOf(table: Element): Element[] {
  return table.children.filter((node) => isElement(node, "caption")).map((node) => ({ ...node, tagName: "div" }));
}

const BLOCK_NAMES: Partial<Record<RootContent["type"], string>> = {
  code: "code block",
  blockquote: "quote",
  thematicBreak: "rule",
};

export function tableHandler(lose: LoseNode): Handle {
  return (state, table) => {
    const rows = rowsOf(table).filter((row) => cellsOf(row).length > 0);
    const align: AlignType[] = [];
    /** For each column, the first row that no cell from above reaches into. */
    const freeFrom: number[] = [];
    const children = rows.map((row, index): TableRow => {
      const cells: TableCell[] = [];
      for (const cell of cellsOf(row)) {
        while ((freeFrom[cells.length] ?? 0) > index) cells.push(emptyCell());
        const [across, down] = [spanOf(cell, "colSpan"), spanOf(cell, "rowSpan")];
        if (across > 1 || down > 1) lose(cell, "The merged cell was split, and its text stands in the first part");
        if (across === 1 && align[cells.length] === undefined) align[cells.length] = alignmentOf(cell);
        const content = asOneLine(state.toFlow(state.all(cell)), ({ type }) => {
          if (type !== "listItem") lose(cell, `The ${BLOCK_NAMES[type] ?? type} in a table cell became lines of text`);
        });
        for (let part = 0; part < across && (part === 0 || cells.length < MAX_PADDED_CELLS); part++) {
          if (cells.length < MAX_PADDED_CELLS) freeFrom[cells.length] = index + down;
          cells.push(part === 0 ? { type: "tableCell", children: content } : emptyCell());
        }
      }
      return { type: "tableRow", children: cells, position: row.position };
    });
    const captions = state.toFlow(state.all(element("div", {}, captionsOf(table))));
    if (!rows[0]) return captions;
    if (!isHeader(rows[0], table)) children.unshift({ type: "tableRow", children: [] });
    const width = children.reduce((widest, row) => Math.max(widest, row.children.length), 0);
    for (const [index, row] of children.entries())
      while (row.children.length < (index === 0 ? width : Math.min(width, MAX_PADDED_CELLS)))
        row.children.push(emptyCell());
    return [...captions, { type: "table", align, children, position: table.position }];
  };
}

function emptyCell(): TableCell {
  return { type: "tableCell", children: [] };
}

function spanOf(cell: Element, name: string): number {
  return Math.max(1, Number.parseInt(attribute(cell, name), 10) || 1);
}

function alignmentOf(cell: Element): AlignType {
  const written = attribute(cell, "align") || /text-align\s*:\s*(\w+)/i.exec(attribute(cell, "style"))?.[1];
  return (["left", "center", "right"] as const).find((side) => side === written?.toLowerCase()) ?? null;
}

/** Word processors mark a header only by making it bold. */
function isHeader(row: Element, table: Element): boolean {
  const isInHead = table.children.some((group) => isElement(group, "thead") && group.children.includes(row));
  const isMarked = (cell: Element): boolean =>
    cell.tagName === "th" || !!findElement(cell, ({ tagName }) => tagName === "strong");
  const [corner, ...others] = cellsOf(row);
  return isInHead || (others.length > 0 ? others.every(isMarked) : !!corner && isMarked(corner));
}

/** Blocks as the one line that a table cell or a heading is. `onFlatten` hears of each block that loses its form. */
export function asOneLine(blocks: readonly RootContent[], onFlatten: (block: RootContent) => void): PhrasingContent[] {
  const linesOf = (node: RootContent): PhrasingContent[][] => {
    if (node.type === "paragraph") return [node.children.map(withoutLineEnds)];
    if (node.type === "html") return [[inlineHtml(node.value.replace(/(?<!\s)\s*\n\s*/g, " "))]];
    onFlatten(node);
    if (node.type === "heading") return [[{ type: "strong", children: node.children }]];
    if (node.type === "code")
      return node.value.split("\n").map((value) => (value.trim() ? [{ type: "inlineCode", value }] : []));
    if (node.type === "table")
      return node.children.map((row) =>
        row.children.flatMap((cell, index) => [
          { type: "text" as const, value: index > 0 ? " | " : "" },
          ...cell.children,
        ]),
      );
    if (node.type === "list")
      return node.children.flatMap((item, index) => {
        const [first = [], ...rest] = item.children.flatMap(linesOf);
        const box = typeof item.checked === "boolean" && (item.checked ? "☒" : "☐");
        const value = `${box || (node.ordered ? `${(node.start ?? 1) + index}.` : "•")} `;
        return [[{ type: "text", value }, ...first], ...rest];
      });
    return "children" in node ? (node.children as RootContent[]).flatMap(linesOf) : [];
  };
  return blocks
    .flatMap(linesOf)
    .flatMap((line) => [HTML_BREAK, ...line])
    .slice(1);
}

function withoutLineEnds<T extends Nodes>(node: T): T | PhrasingContent {
  if (node.type === "break") return HTML_BREAK;
  return "children" in node ? { ...node, children: node.children.map(withoutLineEnds) } : node;
}
