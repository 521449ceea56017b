import { type Limits, nestingError } from "../limits.ts";
import { Lines } from "../lines.ts";
import { NO_CHILDREN, type Node, type NodeOf, type NodeType, type Tree } from "../tree.ts";

/** The node types of GFM, each at the index by which the buffer names it. */
const TYPES = `root paragraph heading thematicBreak blockquote list listItem html code definition text emphasis strong
inlineCode break link image linkReference imageReference footnoteDefinition footnoteReference table tableRow tableCell
delete`.split(/\s/) as NodeType[];

// The layout is that of satteri's dist/generated/arena-layout.js, counted in 32-bit words. A test holds this reader to
// satteri's own.

// The words of a node's record.
const TYPE = 1;
const START = 3;
const END = 4;
const START_LINE = 5;
const FIRST_CHILD = 9;
const CHILD_COUNT = 10;
const DATA = 11;
const DATA_BYTES = 12;
const RECORD_WORDS = 13;

/** The words of the header that say which layout follows, with the only values that are read here. */
const EXPECTED_HEADER = [
  { name: "magic number", value: 0x5241444d }, // "MDAR"
  { name: "kind of tree", value: 1 }, // mdast
  { name: "format version", value: 1 },
  { name: "unit of offsets", value: 0 }, // UTF-16 code units
  { name: "size of a record", value: RECORD_WORDS * 4 },
];

// The words of the header that say where each part starts, in bytes.
const RECORDS_AT = 6;
const CHILD_IDS_AT = 8;
const DATA_AT = 10;
const STRING_BYTES = 11;
const STRINGS_AT = 12;

const REFERENCE_TYPES = ["shortcut", "collapsed", "full"] as const;
const ALIGNMENTS = [null, "left", "right", "center"] as const;
const NOT_A_TASK = 2;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/**
 * Builds placed nodes straight from the parser's buffer. Going through mdast would make four objects for each node,
 * and decode the text a second time, which together take longer than the parse.
 */
export function readArena(bytes: Uint8Array, text: string, limits: Limits): Tree {
  const words = new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
  checkHeader(words, bytes.length);
  return new Arena(bytes, words, text, limits).read();
}

/** A buffer of another layout would give a wrong tree without any error, and fixes would be proven against that. */
function checkHeader(words: Uint32Array, byteLength: number): void {
  EXPECTED_HEADER.forEach(({ name, value }, at) => {
    if (words[at] !== value) throw layoutError(`its ${name} is ${words[at] ?? "missing"}, not ${value}`);
  });
  const stringsEnd = (words[STRINGS_AT] ?? Number.POSITIVE_INFINITY) + (words[STRING_BYTES] ?? 0);
  if (stringsEnd > byteLength) throw layoutError(`it is cut off after ${byteLength} bytes`);
}

function layoutError(problem: string): Error {
  return new Error(
    `The parser's buffer is not of the layout that proofmark reads: ${problem}. Install the version of satteri that proofmark's package.json names.`,
  );
}

class Arena {
  private readonly recordsAt: number;

  private readonly childIdsAt: number;
  private readonly dataAt: number;
  /** The pool of strings starts with the source. Values that differ from theirs, as `&` from `&amp;`, follow it. */
  private readonly source: string;
  private otherStrings: string | undefined;
  private readonly byType: Node[][] = [];
  private readonly leaves: Node[] = [];

  constructor(
    private readonly bytes: Uint8Array,
    private readonly words: Uint32Array,
    text: string,
    private readonly limits: Limits,
  ) {
    this.recordsAt = (words[RECORDS_AT] as number) >> 2;

    this.childIdsAt = (words[CHILD_IDS_AT] as number) >> 2;
    this.dataAt = (words[DATA_AT] as number) >> 2;
    this.source = text.startsWith("\uFEFF") ? text.slice(1) : text;
  }

  read(): Tree {
    const root = this.place(0, undefined, 0, 0) as NodeOf<"root">;
    const byType = new Map<NodeType, Node[]>();
    this.byType.forEach((nodes, code) => void byType.set(TYPES[code] as NodeType, nodes));
    return { root, byType, leaves: this.leaves };
  }

  /** A field of a node's data, by its offset in bytes. */
  private byte(record: number, offset: number, fallback: number): number {
    if (offset >= (this.words[record + DATA_BYTES] as number)) return fallback;
    return this.bytes[this.dataAt * 4 + (this.words[record + DATA] as number) + offset] as number;
  }

  private word(record: number, offset: number): number {
    if (offset >= (this.words[record + DATA_BYTES] as number)) return 0;
    return this.words[this.dataAt + (((this.words[record + DATA] as number) + offset) >> 2)] as number;
  }

  private string(record: number, offset: number): string {
    return this.stringAt(this.word(record, offset), this.word(record, offset + 4));
  }

  private stringAt(offset: number, length: number): string {
    const past = offset - this.source.length;
    if (past < 0) return this.source.substring(offset, offset + length);
    this.otherStrings ??= this.readOtherStrings();
    return this.otherStrings.substring(past, past + length);
  }

  private readOtherStrings(): string {
    const start = this.words[STRINGS_AT] as number;
    const pool = this.bytes.subarray(start, start + (this.words[STRING_BYTES] as number));
    // Encoding the source over its own bytes changes none, and tells where they end.
    return decoder.decode(pool.subarray(encoder.encodeInto(this.source, pool).written));
  }

  private place(id: number, parent: Node | undefined, index: number, level: number): Node {
    const { words } = this;
    const record = this.recordsAt + id * RECORD_WORDS;
    const code = (words[record + TYPE] as number) & 0xff;
    const type = TYPES[code] as NodeType;
    const hasPlace = words[record + START_LINE] !== 0;
    const start = hasPlace ? (words[record + START] as number) : (parent?.start ?? 0);
    const end = hasPlace ? (words[record + END] as number) : start;
    if (level > this.limits.maxNesting + 2) throw nestingError(new Lines(this.source).numberAt(start), this.limits);

    const count = words[record + CHILD_COUNT] as number;
    const children = count === 0 ? (NO_CHILDREN as Node[]) : new Array<Node>(count);
    let node: Node;
    if (type === "text" || type === "inlineCode" || type === "html") {
      const data = this.dataAt + ((words[record + DATA] as number) >> 2);
      const value = this.stringAt(words[data] as number, words[data + 1] as number);
      node = { type, start, end, parent, index, children, value };
    } else node = this.nodeOf(record, type, start, end, parent, index, children);

    const sameType = this.byType[code];
    if (sameType === undefined) this.byType[code] = [node];
    else sameType.push(node);
    if (count === 0 && parent !== undefined) this.leaves.push(node);
    const childIds = this.childIdsAt + (words[record + FIRST_CHILD] as number);
    const childLevel = type === "list" ? level : level + 1;
    for (let at = 0; at < count; at++) children[at] = this.place(words[childIds + at] as number, node, at, childLevel);
    return node;
  }

  /** Each common type has an object literal of its own, since V8 builds that faster than a spread. */
  private nodeOf(
    record: number,
    type: NodeType,
    start: number,
    end: number,
    parent: Node | undefined,
    index: number,
    children: readonly Node[],
  ): Node {
    switch (type) {
      case "paragraph":
      case "strong":
      case "tableCell":
      case "tableRow":
      case "emphasis":
      case "root":
      case "blockquote":
      case "thematicBreak":
      case "break":
        return { type, start, end, parent, index, children };
      case "listItem": {
        const box = this.byte(record, 0, NOT_A_TASK);
        const spread = this.byte(record, 1, 0) !== 0;
        return { type, start, end, parent, index, children, spread, checked: box === NOT_A_TASK ? null : box === 1 };
      }
      case "heading":
        return { type, start, end, parent, index, children, depth: this.byte(record, 0, 1) as 1 };
      case "list": {
        const ordered = this.byte(record, 4, 0) !== 0;
        const spread = this.byte(record, 5, 0) !== 0;
        const firstNumber = ordered ? this.word(record, 0) : undefined;
        return { type, start, end, parent, index, children, ordered, spread, firstNumber };
      }
      case "code": {
        const lang = this.string(record, 0) || null;
        const meta = this.string(record, 8) || null;
        return { type, start, end, parent, index, children, lang, meta, value: this.string(record, 16) };
      }
      case "link": {
        const title = this.string(record, 8) || null;
        return { type, start, end, parent, index, children, url: this.string(record, 0), title };
      }
      default:
        return { type, start, end, parent, index, children, ...this.rarerFields(record, type) } as Node;
    }
  }

  private rarerFields(record: number, type: NodeType): object | undefined {
    const string = (offset: number): string => this.string(record, offset);
    switch (type) {
      case "table":
        return {
          align: Array.from({ length: this.word(record, 0) }, (_, at) => ALIGNMENTS[this.byte(record, 4 + at, 0)]),
        };
      case "image":
        return { url: string(0), alt: string(8), title: string(16) || null };
      case "definition":
        return { url: string(0), title: string(8) || null, identifier: string(16), label: string(24) };
      case "footnoteDefinition":
      case "footnoteReference":
        return { identifier: string(0), label: string(8) };
      case "linkReference":
      case "imageReference":
        return {
          identifier: string(0),
          label: string(8),
          referenceType: REFERENCE_TYPES[this.byte(record, 16, 0)],
          ...(type === "imageReference" && { alt: string(20) }),
        };
      default:
        return undefined;
    }
  }
}
