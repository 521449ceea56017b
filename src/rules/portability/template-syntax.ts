import { defineRule } from "../../engine/rule.ts";
import { reportHaving } from "./construct.ts";
import { liquid } from "./templates/liquid.ts";
import { shortcodes } from "./templates/shortcodes.ts";
import { interpolations } from "./templates/vue.ts";

export const templateSyntax = defineRule({
  id: "template-syntax",
  severity: "error",
  cause: "unescaped-character",
  fixes: ["guess"],
  concerns: "appearance",
  summary: "`{{ }}` that Jekyll, Hugo or VitePress would evaluate, even in code",
  why: "Their templates run before or after Markdown and do not respect its code. What a page evidently means to run is left alone: `site.` and `page.` values, variables that it defines, and shortcodes in prose.",
  examples: [
    {
      target: "jekyll",
      bad: "```yaml\nkey: ${{ secrets.KEY }}\n```\n",
      good: "{% raw %}\n```yaml\nkey: ${{ secrets.KEY }}\n```\n{% endraw %}\n",
    },
    { target: "hugo", bad: "Write `{{< tabs >}}` first.\n", good: "Write `{{</* tabs */>}}` first.\n" },
    { target: "vitepress", bad: "Write `{{ name }}` there.\n", good: "Write <span v-pre>`{{ name }}`</span> there.\n" },
  ],
  check: (context) => reportHaving(context, { liquid, shortcode: shortcodes, "vue-template": interpolations }),
});
