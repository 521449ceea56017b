import type { Restyling, Shape } from "../document/shape.ts";

export function withoutTrait(type: string, trait: string): Restyling {
  return (shape) => [shape.type === type ? { ...shape, traits: { ...shape.traits, [trait]: undefined } } : shape];
}

/** Applies `change` to all the text within each shape of `type`. What is left with no text goes. */
export function withText(type: string, change: (text: string) => string): Restyling {
  const changed = (shape: Shape): Shape[] => {
    if (shape.type === "text") {
      const value = change(shape.value ?? "");
      return value === "" ? [] : [{ ...shape, value }];
    }
    const children = shape.children.flatMap(changed);
    const isEmptied = children.length === 0 && (shape.type === "strong" || shape.type === "emphasis");
    return isEmptied ? [] : [{ ...shape, children }];
  };
  return (shape) => (shape.type === type ? changed(shape) : [shape]);
}
