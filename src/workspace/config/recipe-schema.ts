import { mapping, type Schema, TEXT } from "./json-schema.ts";

export const PAPER_SIZES = ["a3", "a4", "a5", "letter", "legal"] as const;

/** Each key is a flag of `convert`. */
export interface Recipe {
  readonly to?: string;
  readonly from?: string;
  readonly out_dir?: string;
  readonly strict?: boolean;
  readonly encoding?: string;
  readonly delimiter?: string;
  readonly header?: boolean;
  readonly max_length?: number;
  readonly block_remote_images?: boolean;
  readonly standalone?: boolean;
  readonly id_prefix?: string;
  readonly title?: string;
  readonly toc?: boolean;
  readonly number_sections?: boolean;
  readonly reference_doc?: string;
  readonly font?: string;
  readonly paper?: (typeof PAPER_SIZES)[number];
}

const words = (description: string): Schema => ({ description, ...TEXT });
const flag = (description: string): Schema => ({ description, type: "boolean" });

const RECIPE_KEYS: Record<keyof Recipe, Schema> = {
  to: words("The format to write"),
  from: words("The format to read"),
  out_dir: words("The folder to write to, relative to this file and inside the project"),
  strict: flag("Exit 1 when something is lost"),
  encoding: words("The encoding of the input, such as windows-1251"),
  delimiter: words('csv, tsv: the character between cells, or "tab"'),
  header: flag("csv, tsv: false if the first row is data"),
  max_length: { description: "Chat formats: the length of one message", type: "integer", minimum: 1 },
  block_remote_images: flag("html: false lets images, video and audio load from other hosts"),
  standalone: flag("html: a whole page in place of a fragment"),
  id_prefix: words("html: put before every id"),
  title: words("html, docx, pdf: the title"),
  toc: flag("docx, pdf: add a table of contents"),
  number_sections: flag("docx, pdf: number the headings"),
  reference_doc: words("docx: a Word file whose styles are used, relative to this file"),
  font: words("pdf: the font of the text"),
  paper: { description: "pdf: the size of the pages", enum: PAPER_SIZES },
};

export const RECIPES_SCHEMA: Schema = {
  description: "Named sets of options for `convert --recipe`",
  type: "object",
  additionalProperties: mapping("One conversion's options", RECIPE_KEYS),
};
