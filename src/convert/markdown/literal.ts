/** Markdown that shows `text` as it is, within a line. */
export function asLiteral(text: string): string {
  return text.replace(/[\\`*~<[\]]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|&(?=#?\w+;)/gu, "\\$&");
}
