import { replace } from "../../document/edit.ts";
import type { FrontMatter } from "../../document/front-matter.ts";
import { respell } from "../../engine/exceptions.ts";
import { type Fix, repair, restyle } from "../../engine/fix.ts";
import type { RuleContext } from "../../engine/rule.ts";
import { asData, convertFrontMatter } from "../blocks/front-matter-format.ts";
import type { Constructs, FindUses } from "./construct.ts";

function hidden({ document, targets }: RuleContext, frontMatter: FrontMatter): Fix | undefined {
  const source = document.slice(frontMatter);
  const yaml =
    frontMatter.format === "toml" && targets.allSupport("yaml-front-matter") && convertFrontMatter(source, "yaml");
  if (yaml) return restyle("Write it as YAML", replace(frontMatter, yaml), asData, { stage: "front-matter" });
  if (source.includes("-->") || !targets.allSupport("html-comment")) return undefined;
  const comment = respell(frontMatter, `<!--\n${document.slice(frontMatter.body)}-->`);
  return repair("Put it in a comment", comment, {
    stage: "front-matter",
    review: "The front matter is now a comment, which no tool reads",
  });
}

const writtenAs =
  (format: FrontMatter["format"]): FindUses =>
  (context) => {
    const { frontMatter, lines } = context.document;
    if (frontMatter?.format !== format) return [];
    return [
      {
        at: lines.get(1),
        outcome: `shows ${format.toUpperCase()} front matter as text`,
        fix: hidden(context, frontMatter),
      },
    ];
  };

export const METADATA: Constructs = { "yaml-front-matter": writtenAs("yaml"), "toml-front-matter": writtenAs("toml") };
