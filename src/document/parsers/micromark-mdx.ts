import { type Expression, type Options, Parser } from "acorn";
import acornJsx from "acorn-jsx";
import { mdxExpression } from "micromark-extension-mdx-expression";
import { mdxJsx } from "micromark-extension-mdx-jsx";
import { mdxMd } from "micromark-extension-mdx-md";
import type { Construct, Extension, State } from "micromark-util-types";

declare module "micromark-util-types" {
  interface TokenTypeMap {
    mdxjsEsm: "mdxjsEsm";
    mdxjsEsmData: "mdxjsEsmData";
  }
}

/** MDX's syntax for micromark, with `import` and `export` read as satteri reads them. */
export function mdxSyntax(text: string, acorn: ExpressionReader): Extension[] {
  const statement = moduleStatement(text);
  return [
    { flow: { ["e".charCodeAt(0)]: statement, ["i".charCodeAt(0)]: statement } },
    mdxExpression({ acorn, acornOptions }),
    mdxJsx({ acorn, acornOptions }),
    mdxMd(),
  ];
}

const KEYWORD = /(?:import|export)[ \t{*]/y;
const BLANK_LINE = /\n[ \t]*(?=\n|$)/g;

/** Takes a statement whether or not it is valid, as satteri does: the rules judge it, and can then offer a fix. */
function moduleStatement(text: string): Construct {
  return {
    concrete: true,
    tokenize(effects, ok, nok) {
      const { offset, column } = this.now();
      KEYWORD.lastIndex = offset;
      if (this.interrupt || column > 1 || !KEYWORD.test(text)) return nok;
      const end = statementEnd(text, offset);
      const betweenLines: State = (code) => {
        if (code === null || this.now().offset >= end) {
          effects.exit("mdxjsEsm");
          return ok(code);
        }
        if (!endsLine(code)) {
          effects.enter("mdxjsEsmData");
          return inLine(code);
        }
        effects.enter("lineEnding");
        effects.consume(code);
        effects.exit("lineEnding");
        return betweenLines;
      };
      const inLine: State = (code) => {
        if (code === null || endsLine(code)) {
          effects.exit("mdxjsEsmData");
          return betweenLines(code);
        }
        effects.consume(code);
        return inLine;
      };
      return (code) => {
        effects.enter("mdxjsEsm");
        return betweenLines(code);
      };
    },
  };
}

/** micromark gives line ends the codes below that of a tab. */
const endsLine = (code: number): boolean => code < -2;

/** The first blank line at which more text could not complete the code. */
function statementEnd(text: string, start: number): number {
  BLANK_LINE.lastIndex = start;
  let end = BLANK_LINE.exec(text)?.index ?? -1;
  // Past the first blank line, satteri stops only at an empty one, not at one of spaces.
  while (end !== -1 && isUnfinishedModule(text.slice(start, end))) end = text.indexOf("\n\n", end + 1);
  return end === -1 ? text.length : end;
}

const JsxParser = Parser.extend(acornJsx());
const acornOptions = { ecmaVersion: "latest", sourceType: "module" } as const;

type AcornError = SyntaxError & { readonly pos: number; readonly raisedAt: number };

function isUnfinishedModule(code: string): boolean {
  try {
    JsxParser.parse(code, acornOptions);
    return false;
  } catch (error) {
    const { pos, message } = error as AcornError;
    return pos >= code.trimEnd().length || /^Unterminated (?:template|comment|JSX)/.test(message);
  }
}

/**
 * acorn, noting a fault that no further code could mend.
 * micromark would try such an expression again at every later `}`, which takes quadratic time.
 */
export class ExpressionReader {
  /** micromark turns its `pos` into an offset in the document. */
  fault: AcornError | undefined;

  parse = JsxParser.parse.bind(JsxParser);

  parseExpressionAt(code: string, start: number, options: Options): Expression {
    try {
      const expression = JsxParser.parseExpressionAt(code, start, options);
      // Only a comment may follow.
      if (!/^\s*[^\s/]/.test(code.slice(expression.end))) return expression;
      throw Object.assign(new SyntaxError("Unexpected content"), { pos: expression.end, raisedAt: expression.end });
    } catch (error) {
      const { raisedAt, message } = error as AcornError;
      if (raisedAt < code.length && !message.startsWith("Unterminated comment")) this.fault = error as AcornError;
      throw error;
    }
  }
}
