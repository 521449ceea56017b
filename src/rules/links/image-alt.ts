import { htmlTagsOf } from "../../document/html.ts";
import { defineRule } from "../../engine/rule.ts";
import { quoted } from "../../engine/wording.ts";

export const imageAlt = defineRule({
  id: "image-alt",
  aliases: ["MD045", "no-alt-text"],
  severity: "error",
  cause: "other",
  fixes: [],
  concerns: "style",
  summary: "An image whose alt text is missing or a file name",
  why: 'It is all that a screen reader or a model gets of the image. In HTML, `alt=""` marks one as decoration.',
  examples: [{ bad: "![](https://example.com/a.png)\n", good: "![Sales by month](https://example.com/a.png)\n" }],
  check({ document, report }) {
    const missing = "This image has no alt text, so a screen reader or a model learns nothing of it";
    for (const image of [...document.nodes("image"), ...document.nodes("imageReference")]) {
      const alt = image.alt?.trim() ?? "";
      if (alt === "" || SAYS_NOTHING.test(alt))
        report({ at: image, message: alt === "" ? missing : `${quoted(alt)} does not say what this image shows` });
    }
    for (const tag of htmlTagsOf(document)) {
      if (tag.name.toLowerCase() === "img" && !/\s(?:alt|aria-hidden)\b/i.test(tag.rest))
        report({ at: tag, message: missing });
    }
  },
});

const SAYS_NOTHING =
  /^(?:.*\.(?:png|jpe?g|gif|svg|webp|avif)|image|img|picture|screenshot|alt(?: text)?|(?:img|image|dsc)[ _-]?\d+)$/i;
