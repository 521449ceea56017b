import { adjusted } from "./features.ts";
import { pandoc } from "./pandoc.ts";
import { variantOf } from "./target.ts";

export const quarto = variantOf(pandoc, {
  id: "quarto",
  label: "Quarto",
  description: "Pandoc's Markdown with Quarto's callouts",
  evidence: { level: "measured", source: "Quarto 1.9" },
  features: adjusted(pandoc.features, { has: ["div-callout"] }),
  calloutTypes: ["note", "tip", "warning", "caution", "important"],
  links: "routes",
  filePattern: /\.qmd$/i,
  ownsItsFiles: true,
});
