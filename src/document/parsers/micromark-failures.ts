import type { Extension as Builder, CompileContext } from "mdast-util-from-markdown";
import type { Construct, ConstructRecord, Extension } from "micromark-util-types";
import { MISNESTED, NOT_JAVASCRIPT, positionAt, type SyntaxFailure } from "./failure.ts";
import { ExpressionReader } from "./micromark-mdx.ts";

interface MicromarkError {
  readonly reason: string;
  readonly source: string;
  readonly ruleId: string;
  readonly place?: { readonly offset?: number };
}

const BAD_TAG = "Unexpected character after `<`, expected a valid JSX tag";
const COMMENT =
  "Unexpected character `!` (U+0021) before name, expected a character that can start a name, such as a letter, `$`, or `_`";
const OPEN_BRACE = "Unexpected end of file in expression, expected a corresponding closing brace for `{`";
const CLOSING_TAG = /^<\s*\/\s*(?:[^\s/>]+\s*)?>/;
const CONTAINER = /^(?:listItem|blockQuote|gfmFootnoteDefinition)$/;

/**
 * micromark reports where it gave up, which can be pages after the cause.
 * This follows a parse, to report the `<` or `{` that began the fault, in satteri's words.
 */
export class FailureTracker {
  /** The parse failed, and would have however the text went on after a blank line. */
  isConclusive = false;
  readonly expressions = new ExpressionReader();
  private constructStart = 0;
  private isInline = false;
  private tagStart = 0;
  private innermostOpen = 0;
  /** The builder's own stack, so it stays current. */
  private open: NonNullable<CompileContext["data"]["mdxJsxTagStack"]> = [];

  /** Notes which tag the tree builder has come to, and which are open there. */
  readonly tags: Builder;

  constructor(private readonly text: string) {
    const note = ({ mdxJsxTag, mdxJsxTagStack = [] }: CompileContext["data"]): void => {
      this.tagStart = mdxJsxTag?.start.offset ?? 0;
      this.innermostOpen = mdxJsxTagStack.at(-1)?.start.offset ?? 0;
      this.open = mdxJsxTagStack;
    };
    function atMarker(this: CompileContext): undefined {
      note(this.data);
    }
    this.tags = { exit: { mdxJsxFlowTagMarker: atMarker, mdxJsxTextTagMarker: atMarker } };
  }

  /** The same syntax, noting where each tag and expression starts, and stopping at a fault in one. */
  track(syntax: readonly Extension[]): Extension[] {
    const { expressions } = this;
    const note = (offset: number, isInline: boolean): void => {
      this.constructStart = offset;
      this.isInline = isInline;
    };
    const follow = (construct: Construct, isInline: boolean): Construct => ({
      ...construct,
      tokenize(effects, ok, nok) {
        note(this.now().offset, isInline);
        const consume: typeof effects.consume = (code) => {
          if (expressions.fault) throw expressions.fault;
          effects.consume(code);
        };
        return construct.tokenize.call(this, { ...effects, consume }, ok, nok);
      },
    });
    const followAll = (record: ConstructRecord = {}, isInline = false): ConstructRecord =>
      Object.fromEntries(
        Object.entries(record).map(([code, constructs = []]) => [
          code,
          [constructs].flat().map((construct) => follow(construct, isInline)),
        ]),
      );
    return syntax.map((extension) => ({
      ...extension,
      flow: followAll(extension.flow),
      text: followAll(extension.text, true),
    }));
  }

  explain(error: unknown): SyntaxFailure {
    const { fault } = this.expressions;
    if (fault) {
      this.isConclusive = true;
      return { ...positionAt(this.text, this.skipSpace(fault.pos)), reason: NOT_JAVASCRIPT };
    }
    if (!(error instanceof Error && "ruleId" in error)) throw error;
    const thrown = error as unknown as MicromarkError;
    const isPairing = thrown.source === "mdast-util-mdx-jsx";
    this.isConclusive = !isPairing && (this.isInline || thrown.ruleId === "unexpected-character");
    const [offset, reason] = isPairing ? this.unpaired(thrown) : this.malformed(thrown);
    return { ...positionAt(this.text, offset), reason };
  }

  private malformed({ ruleId, place }: MicromarkError): [number, string] {
    const start = this.constructStart;
    if (ruleId === "acorn") return [this.skipSpace(place?.offset ?? start), NOT_JAVASCRIPT];
    if (this.text[start] === "{") return [start, OPEN_BRACE];
    return [start, this.text[start + 1] === "!" ? COMMENT : BAD_TAG];
  }

  private unpaired({ ruleId, reason }: MicromarkError): [number, string] {
    const closer = this.tagAt(this.tagStart);
    if (ruleId === "unexpected-closing-slash" && CLOSING_TAG.test(this.text.slice(this.tagStart)))
      return [this.tagStart, `Unexpected closing tag ${closer}, expected an open tag first`];
    if (ruleId !== "end-tag-mismatch") return [this.tagStart, BAD_TAG];

    const block = /the end of `(\w+)`/.exec(reason)?.[1];
    if (reason.startsWith("Expected a closing tag")) {
      const unclosed = (block ? this.open.at(-1) : this.open[0])?.start.offset ?? this.tagStart;
      const expectation = `Expected a closing tag for ${this.tagAt(unclosed)} (${this.lineAndColumn(unclosed)})`;
      if (!block || /Heading|^table/.test(block)) return [unclosed, expectation];
      return [unclosed, `${expectation} before the end of \`${CONTAINER.test(block) ? block : "paragraph"}\``];
    }

    const opener = this.tagAt(this.innermostOpen);
    const opened = this.lineAndColumn(this.innermostOpen);
    if (!block)
      return [
        this.tagStart,
        `Unexpected closing tag ${closer}, expected corresponding closing tag for ${opener} (${opened})`,
      ];
    if (CONTAINER.test(block)) return [this.tagStart, MISNESTED];
    return [
      this.tagStart,
      `Expected the closing tag ${closer} either after the end of \`${block}\` or another opening tag after the start of \`${block}\` (${opener} opened at ${opened})`,
    ];
  }

  private skipSpace(offset: number): number {
    return offset + Math.max(0, this.text.slice(offset).search(/\S/));
  }

  private tagAt(offset: number): string {
    const [, slash, name] = /^<\s*(\/?)\s*([^\s/>{]*)/.exec(this.text.slice(offset)) ?? [];
    return `\`<${slash}${name}>\``;
  }

  private lineAndColumn(offset: number): string {
    const { line, column } = positionAt(this.text, offset);
    return `${line}:${column}`;
  }
}
