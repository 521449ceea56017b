import { matchesAtAny, runFinder } from "../../document/search.ts";
import { matchesOf, type Span } from "../../document/span.ts";

/**
 * `unmistakable`: its form says so (`ghp_…`), or it is random and stands where only a credential does.
 * `likely`: it stands there, but could be a name or an id: `password: Winter2031`, or a UUID as `api_key`.
 * `possible`: it is random, and only the word "token" speaks for it.
 */
export type Certainty = "unmistakable" | "likely" | "possible";

/** The span is that of the value alone. */
export interface Secret extends Span {
  /** "a GitHub token" */
  readonly description: string;
  /** The environment variable that would hold it. */
  readonly variable: string;
  readonly certainty: Certainty;
}

interface SecretPattern {
  /** A quick test of the text, which spares most texts the search. */
  readonly hint?: (text: string) => boolean;
  /** In place of `hint`: what one of the text's long runs without spaces must hold. */
  readonly inRun?: RegExp;
  /** The group `value` is the secret; without one, the whole match is. */
  readonly pattern: RegExp;
  readonly description: string;
  readonly variable: string;
  readonly isReal?: (value: string, match: RegExpExecArray) => boolean;
  /** Without it, the form is unmistakable. */
  readonly certainty?: (value: string, match: RegExpExecArray) => Certainty;
}

function token(description: string, variable: string, prefix: string, rest: string): SecretPattern {
  return {
    description,
    variable,
    inRun: new RegExp(prefix),
    pattern: new RegExp(String.raw`\b(?:${prefix})${rest}(?![\w-])`, "gd"),
  };
}

const KEY_ENDING = "(?:key|ret|ken|ord|swd)[\"'*`]{0,3} ?";
const VALUE_START = "[ *]{0,4}[\"'`]?[\\w+/!@#$%^*~.&-]{8}";
const ASSIGNS_KEY = new RegExp(`(?<=${KEY_ENDING})(?::=?|=)${VALUE_START}`, "iy");
const NAMES_KEY = new RegExp(` is (?<=${KEY_ENDING} is )${VALUE_START}`, "i");

const PATTERNS: readonly SecretPattern[] = [
  token("a GitHub token", "GITHUB_TOKEN", "gh[pousr]_|github_pat_", "\\w{36,255}"),
  token("a GitLab token", "GITLAB_TOKEN", "glpat-", "[\\w-]{20,100}"),
  token("an AWS access key id", "AWS_ACCESS_KEY_ID", "AKIA|ASIA", "[A-Z\\d]{16}"),
  token("an Anthropic API key", "ANTHROPIC_API_KEY", "sk-ant-", "[\\w-]{32,200}"),
  token(
    "an OpenAI API key",
    "OPENAI_API_KEY",
    "sk-",
    "(?:(?:proj|svcacct|admin|or-v1)-[\\w-]{32,250}|[A-Za-z\\d]{32,64})",
  ),
  token("a Stripe key", "STRIPE_SECRET_KEY", "[sr]k_live_|whsec_", "[A-Za-z\\d]{20,200}"),
  token("a Slack token", "SLACK_TOKEN", "xox[abeprs]-|xapp-", "\\d[A-Za-z\\d-]{20,200}"),
  token("a Google API key", "GOOGLE_API_KEY", "AIza", "[\\w-]{35}"),
  token("an npm token", "NPM_TOKEN", "npm_", "[A-Za-z\\d]{36}"),
  token("a PyPI token", "PYPI_TOKEN", "pypi-AgE", "[\\w-]{50,400}"),
  token("a Hugging Face token", "HF_TOKEN", "hf_", "[A-Za-z\\d]{34,40}"),
  token("a SendGrid key", "SENDGRID_API_KEY", "SG\\.", "[\\w-]{22}\\.[\\w-]{43}"),
  {
    description: "a webhook's secret address",
    variable: "WEBHOOK_SECRET",
    inRun: /hooks\.slack\.com|\/api\/webhooks\//,
    pattern:
      /(?:hooks\.slack\.com\/services\/\w+\/\w+|discord(?:app)?\.com\/api\/webhooks\/\d+)\/(?<value>[\w-]{20,100})/dg,
  },
  {
    description: "a private key",
    variable: "PRIVATE_KEY",
    hint: (text) => text.includes("KEY-----") || text.includes("KEY BLOCK"),
    pattern:
      /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:[\s>]|\\n)*(?<value>[A-Za-z\d+/]{40}(?:[A-Za-z\d+/=\s>]|\\n){20,10000}?)(?:[\s>]|\\n)*-----END/dg,
    isReal: (value) => !/EXAMPLE|X{8}/.test(value),
  },
  {
    description: "a signed web token",
    variable: "TOKEN",
    inRun: /eyJ/,
    pattern: /(?<![\w-])eyJ[\w-]{10,500}\.eyJ[\w-]{10,4000}\.[\w-]{20,1000}/dg,
    // The sample of jwt.io has the subject 1234567890.
    isReal: (value) => !value.includes("eyJzdWIiOiIxMjM0NTY3ODkw") && isRandom(value.slice(value.lastIndexOf(".") + 1)),
  },
  {
    description: "a password",
    variable: "PASSWORD",
    hint: (text) => matchesAtAny(text, "@", /(?<=:\/\/[^\s/@]{0,301})/y),
    pattern: /:\/\/(?<user>[^\s:/@]{0,100}):(?<value>[^\s/@]{6,200})@(?<host>[\w.-]+)/dg,
    isReal: (value, { groups }) =>
      isChosenPassword(value.replace(/%[\dA-F]{2}/g, "")) &&
      value !== groups?.user &&
      !/^(?:user|username|foo|me)$/.test(groups?.user ?? "") &&
      !/^(?:localhost|127\.0\.0\.1|host(?:name)?)$/.test(groups?.host ?? ""),
    certainty: certaintyOfValue,
  },
  {
    description: "a bearer token",
    variable: "TOKEN",
    hint: (text) => text.includes("Bearer "),
    pattern: /Bearer (?<value>[\w.~+/-]{24,2000}={0,2})(?![\w.])/dg,
    isReal: (value) => !value.startsWith("eyJ") && isOpaque(value),
    certainty: certaintyOfValue,
  },
  {
    description: "a key or password",
    variable: "SECRET",
    hint: (text) =>
      matchesAtAny(text, ":", ASSIGNS_KEY) || matchesAtAny(text, "=", ASSIGNS_KEY) || NAMES_KEY.test(text),
    pattern:
      /(?:(?:api|access|secret|private|auth|account)[_ -]?key|secret|token|passw(?:or)?d)["'*`]{0,3} ?(?::=?|=| is )[ *]{0,4}["'`]?(?<value>[\w+/!@#%^~-](?:[\w+/!@#$%^*~.-]|&(?!\w+=)){7,200}(?<![.*])={0,2})(?![\w(])/dgi,
    isReal: isAssignedSecret,
    certainty: (value, match) => (isPlainToken(match) ? "possible" : certaintyOfValue(value)),
  },
];

const SHOWN_AS_SAMPLE = /(?:generated|random|example|sample|test|dummy|fake|page|next|continuation|csrf)[ _-]?$/i;
/** Tokens that open nothing: `idempotency token`, `syncToken`, `PublicKeyToken`. */
const GRANTS_NOTHING =
  /(?:idempoten(?:cy|ce|t)|pagination|paging|cursor|sync|delta|skip|resume|cancel(?:l?ation)?|correlation|trace|dedup(?:e|lication)?|fencing|(?<![a-z])lock|concurrency|version|public[ _-]?key)[ _-]?$/i;
/** Tokens that open something: `access token`, `botToken`. */
const GRANTS_ACCESS =
  /(?:access|auth(?:ori[sz]ation|entication)?|api|admin|bearer|bot|deploy|private|refresh|secret|session)[ _-]?$/i;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
/** The public address of a contract, which is what a "token" is on a blockchain. */
const CONTRACT_ADDRESS = /^0x[\da-f]{40}$/i;
const FILE_NAME = /\.(?:pem|key|crt|p8|p12|pfx|json|ya?ml|txt|env)$/;
const PLACEHOLDER =
  /example|sample|dummy|fake|placeholder|redacted|your|change.?me|xxxx|0000|1234|abcd|abc1|test|\.\.\./i;

/** `value` follows a word such as `api_key:` or `password is`. */
function isAssignedSecret(value: string, match: RegExpExecArray): boolean {
  // A signed web token has a pattern of its own.
  if (value.startsWith("eyJ") || SHOWN_AS_SAMPLE.test(textBefore(match))) return false;
  if (/^passw/i.test(match[0])) return isChosenPassword(value) && /[A-Z]/.test(value);
  if (/^token/i.test(match[0]) && GRANTS_NOTHING.test(textBefore(match))) return false;
  return value.length >= SHORTEST_TOKEN && isOpaque(value) && !(isPlainToken(match) && UUID.test(value));
}

function textBefore({ index, input }: RegExpExecArray): string {
  return input.slice(Math.max(0, index - 20), index);
}

/** A bare "token" may be a word of a lexer or a coin. `access token` and `VAULT_TOKEN` are credentials. */
function isPlainToken(match: RegExpExecArray): boolean {
  const isVariable = match[0].startsWith("TOKEN") && /[A-Z\d]_$/.test(textBefore(match));
  return /^token/i.test(match[0]) && !isVariable && !GRANTS_ACCESS.test(textBefore(match));
}

function certaintyOfValue(value: string): Certainty {
  return UUID.test(value) || shareOfWords(value) >= SOME_WORDS ? "likely" : "unmistakable";
}

/** Random, and not the name of something. */
function isOpaque(value: string): boolean {
  return (
    isRandom(value) && shareOfWords(value) < MOSTLY_WORDS && !CONTRACT_ADDRESS.test(value) && !FILE_NAME.test(value)
  );
}

const SOME_WORDS = 0.55;
const MOSTLY_WORDS = 0.8;
const SHORT_WORD = /^(?:a[st]|by|db|i[dfns]|my|no|o[fnr]|to|up|api|jwt|sha|ssh|ssl|tls|url|utf|https?)$/i;
const SYLLABLES = /^(?=.{3})(?:[^aeiouy]{0,3}[aeiouy]{1,2}(?![aeiouy]))+[^aeiouy]{0,3}$/i;

/** How much of a value can be read aloud: all of `Options.reloadOnFocus`, and none of `k9Vt2mQx7w`. */
function shareOfWords(value: string): number {
  const pieces = value.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  const words = pieces.filter((piece) => SHORT_WORD.test(piece) || SYLLABLES.test(piece));
  return words.join("").length / pieces.join("").length;
}

/** Mixes kinds of character as chance would. */
function isRandom(value: string): boolean {
  const body = value.replace(/^(?:[a-z]{2,10}[-_]){1,3}/, "");
  const kind = (character: string): number => (/\d/.test(character) ? 0 : /[a-z]/.test(character) ? 1 : 2);
  const switches = [...body].filter(
    (character, index) => index > 0 && kind(character) !== kind(body.charAt(index - 1)),
  ).length;
  const isUpperCaseId = /^A[KS]IA[A-Z\d]{16}$/.test(value);
  const isMixed = switches >= body.length / 4 && (/\d/.test(body) || switches >= body.length / 2.5);
  return !PLACEHOLDER.test(value) && new Set(body).size >= 8 && (isMixed || isUpperCaseId);
}

/** A phrase in Base64, as samples use. */
function encodesWords(value: string): boolean {
  return (
    /^(?:[A-Za-z\d+/]{4})+(?:[A-Za-z\d+/]{2}[A-Za-z\d+/=]=)?$/.test(value) &&
    /^[a-z]+(?:[ :][a-z]+)+$/i.test(atob(value))
  );
}

/** Not a template such as `$DB_PASS`, and not a stock one such as `hunter2`. */
function isChosenPassword(value: string): boolean {
  const isTemplate = /^[$%<{[*]|[<>{}]|^[A-Z_\d]+$|^\w+(?:\.\w+)+$/.test(value);
  const isStock =
    /p[a@][s$]{2}|secret|secure|strong|admin|postgres|hunter2|qwerty|123/i.test(value) || PLACEHOLDER.test(value);
  return !isTemplate && !isStock && !encodesWords(value) && /\d/.test(value) && /[a-z]/i.test(value);
}

const SHORTEST_TOKEN = 20;
const ANY_IN_RUN = new RegExp(PATTERNS.flatMap(({ inRun }) => inRun?.source ?? []).join("|"));
const findRuns = runFinder(/[\w./-]/);

/** In order, and without overlaps: the more specific pattern wins. */
export function findSecrets(text: string): Secret[] {
  let runs = "";
  for (const { start, end } of findRuns(text, SHORTEST_TOKEN)) {
    const run = text.slice(start, end);
    if (ANY_IN_RUN.test(run)) runs += `${run} `;
  }
  const possible = PATTERNS.filter(({ hint, inRun }) => (inRun ? runs !== "" && inRun.test(runs) : hint?.(text)));
  if (possible.length === 0) return [];
  const found = possible
    .flatMap(({ pattern, description, variable, isReal = isRandom, certainty }) => {
      return matchesOf(text, pattern).flatMap((match) => {
        const [start = 0, end = 0] = match.indices?.groups?.value ?? match.indices?.[0] ?? [];
        const value = text.slice(start, end);
        if (!isReal(value, match)) return [];
        const name = assignedName(text, start) ?? variable;
        return { start, end, description, variable: name, certainty: certainty?.(value, match) ?? "unmistakable" };
      });
    })
    .sort((a, b) => a.start - b.start);
  let end = 0;
  return found.filter((secret) => {
    if (secret.start < end) return false;
    end = secret.end;
    return true;
  });
}

function assignedName(text: string, valueStart: number): string | undefined {
  const name = /(?<![\w-])((?:[A-Za-z]\w*)?(?:key|secret|token|passw(?:or)?d)\w*)["']? ?[:=] ?["']?$/i.exec(
    text.slice(Math.max(0, valueStart - 60), valueStart),
  )?.[1];
  return name?.replace(/([a-z])([A-Z])/g, "$1_$2").toUpperCase();
}
