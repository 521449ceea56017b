import { rewrite } from "../../document/edit.ts";
import { guess } from "../fix.ts";
import { defineRule } from "../rule.ts";
import { findSecrets } from "./secret-patterns.ts";

export const secret = defineRule({
  id: "secret",
  severity: "error",
  cause: "other",
  fixes: ["guess"],
  concerns: "characters",
  summary: "A token, key or password",
  why: "Whoever can read the document can use it. Prose, addresses, code and front matter are all searched; placeholders and well-known samples are not reported. The value is never printed. Removing it does not unpublish it: revoke it too.",
  examples: [
    {
      bad: "```sh\npsql postgres://app:k9Vt2mQx7w@db.invalid/shop\n```\n",
      good: "```sh\npsql postgres://app:<env:PASSWORD>@db.invalid/shop\n```\n",
    },
  ],
  check({ document, targets, report }) {
    for (const { description, variable, ...at } of findSecrets(document.text)) {
      const pointer = `<env:${variable}>`;
      const isInFrontMatter = at.start < document.contentStart;
      const wouldBeJsx = !targets.allSupport("angle-autolink") && document.isProse(at.start);
      report({
        at,
        message: `This looks like ${description}, which anyone who reads the document can use`,
        fix: guess(`Replace it with ${pointer}`, rewrite(at, wouldBeJsx ? `\\${pointer}` : pointer), {
          alters: isInFrontMatter ? ["front-matter"] : ["code-text", "html", "dialect"],
          review: "Revoke the secret: it may live on in history and in copies",
        }),
      });
    }
  },
});
