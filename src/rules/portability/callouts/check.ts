import { type Callout, calloutsOf } from "../../../document/callouts.ts";
import { isBlank } from "../../../document/lines.ts";
import { type Fix, repair } from "../../../engine/fix.ts";
import type { RuleContext } from "../../../engine/rule.ts";
import { quoted } from "../../../engine/wording.ts";
import type { Feature } from "../../../targets/features.ts";
import type { Target } from "../../../targets/target.ts";
import { extensionHint } from "../construct.ts";
import { formFor } from "./forms.ts";
import { rewriteCallout } from "./rewrite.ts";
import { ALERT_TYPES, isCallout } from "./types.ts";

/** VitePress's containers that are no callouts. */
const OTHER_CONTAINERS = ["details", "code-group", "raw", "v-pre"];

export function checkCallouts(context: RuleContext): void {
  const { document, targets, report } = context;
  const undrawn = calloutsOf(document).flatMap((callout) => {
    const source = document.slice(callout.header).split("\n", 1).join("").trim();
    const needs = (target: Target): Feature[] =>
      featuresThatDraw(callout, source, target, document.parent !== undefined);
    const target = targets.all.find(
      (each) => each.isRendered && !needs(each).some((feature) => targets.mayHave(each, feature)),
    );
    // A fence that names an unknown directive is still a fence.
    const isFence = callout.syntax === "directive" && !source.startsWith(":") && !isCallout(callout);
    if (!target && isCallout(callout) && !isRewritable(callout))
      report({
        at: callout.header,
        message: `This callout is never closed, so ${context.target.label} puts all that follows into it`,
      });
    return target && !isFence ? { callout, source, target, feature: needs(target)[0] } : [];
  });
  for (const [index, { callout, source, target, feature }] of undrawn.entries()) {
    const next = undrawn[index + 1]?.callout;
    const holdsAnother =
      next !== undefined && isRewritable(next) && next.header.start < (callout.body.at(-1)?.end ?? 0);
    report({
      at: { start: callout.header.start, end: callout.header.start + source.length },
      message: `${target.label} does not draw ${quoted(source)} as a ${isCallout(callout) ? "callout" : "block"}${feature ? extensionHint(target, feature) : ""}`,
      fix: isRewritable(callout) ? rewritten(context, callout, holdsAnother) : undefined,
    });
  }
}

function isRewritable(callout: Callout): boolean {
  return isCallout(callout) && (callout.closer !== undefined || callout.margin !== "");
}

function rewritten(context: RuleContext, callout: Callout, holdsAnother: boolean): Fix | undefined {
  const form = formFor(callout, context);
  // The inner one goes first, while it can still be reached.
  if (form.encloses && holdsAnother) return undefined;
  const lostFold = form.losesFold ? "The callout can no longer be folded" : undefined;
  return repair(`Write it as ${quoted(form.opening[0] ?? "")}`, rewriteCallout(context.document, callout, form), {
    stage: form.encloses ? "enclosing" : "callouts",
    review: callout.type === "tab" ? "The tab became a bold label above its text" : lostFold,
  });
}

/** Any one of these is enough. */
function featuresThatDraw(callout: Callout, source: string, { calloutTypes }: Target, isInBody: boolean): Feature[] {
  const { syntax, type, title } = callout;
  if (syntax === "admonition") return ["admonition"];
  if (syntax === "directive") return source.startsWith(":") ? ["fenced-div"] : ["myst-directive"];
  if (syntax === "div") return ["div-callout", "fenced-div"];
  if (syntax === "alert") {
    const isPlain =
      /\]$/.test(source) &&
      !title &&
      callout.prefix === "" &&
      !isInBody &&
      ALERT_TYPES.includes(type) &&
      !callout.body.every(({ text }) => isBlank(text));
    return isPlain ? ["alert"] : ["titled-alert"];
  }
  // A plugin may add a type, but not one that another renderer is known for.
  const isDrawn = !calloutTypes || calloutTypes.includes(type) || !isCallout(callout);
  const hasBrackets = /^:+ *[\w-]+[[{]/.test(source);
  const features: (Feature | false)[] = [
    isDrawn && !/^:+ /.test(source) && (title && !hasBrackets ? "spaced-callout-title" : "colon-callout"),
    (isDrawn || OTHER_CONTAINERS.includes(type)) && !hasBrackets && "container-callout",
    !title && !hasBrackets && "fenced-div",
  ];
  return features.filter((feature) => feature !== false);
}
