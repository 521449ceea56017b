import { OptionError } from "../../engine/option-error.ts";
import { quoted } from "../../engine/wording.ts";

export type Step =
  /** An object's key, or an array's index. */
  | { readonly kind: "key"; readonly key: string }
  | { readonly kind: "every" }
  /** Every element that is an object with this value at this key. */
  | { readonly kind: "where"; readonly key: string; readonly value: string };

export interface FieldPath {
  readonly written: string;
  readonly steps: readonly Step[];
  /** It may select any number of values. */
  readonly isWild: boolean;
}

const STEP = /(?:^|\.)([^.[\]]+)|\.?\[(?:"([^"]*)"|'([^']*)'|(\d+|\*|)|([^[\]=]+)==?([^[\]]*))\]/gy;

/** Reads `choices.0.message.content`, `choices[0]`, `["a.b"]`, `messages[*]` and `messages[role=assistant]`. */
export function parseFieldPath(written: string): FieldPath {
  const path = written.replace(/^\$(?=[.[])/, "");
  const matches = [...path.matchAll(STEP)];
  if (path === "" || matches.map(([step]) => step).join("") !== path) {
    throw new OptionError(
      `${quoted(written)} is no path to a field. Write it like choices[0].message.content or messages[*].content.`,
    );
  }
  const steps = matches.map(([, name, doubleQuoted, singleQuoted, index, key, value = ""]): Step => {
    if (key !== undefined)
      return { kind: "where", key: key.trim(), value: value.trim().replace(/^(["'])(.*)\1$/, "$2") };
    if (name === "*" || index === "*" || index === "") return { kind: "every" };
    return { kind: "key", key: name ?? doubleQuoted ?? singleQuoted ?? index ?? "" };
  });
  return { written, steps, isWild: steps.some(({ kind }) => kind !== "key") };
}
