import { describe, expect, it } from "vitest";
import { findSecrets } from "../../src/engine/secrets/patterns.ts";
import { redactorFor, redactSecrets } from "../../src/engine/secrets/redact.ts";
import { check, clean, fix } from "../../src/index.ts";
import { GITHUB_TOKEN, OPAQUE_KEY, PRIVATE_KEY_BODY, privateKey } from "../support/secrets.ts";

const PASSWORD = "r7Kq2xVw9z";
const ADDRESS = `postgres://app:${PASSWORD}@db.invalid/shop`;
const UUID = "3f2b8c1e-9a47-4d6b-b5e2-7c8d9e1f2a6b";
const stars = (text: string): string => "*".repeat(text.length);

describe("how sure a secret is", () => {
  it.each([
    `The idempotency token: ${UUID}`,
    `Your order token is ${UUID}`,
    `syncToken=${OPAQUE_KEY}`,
    "app://open?token=PanelOptions.closeOnBlurOrKeyUp",
    "secret: useOAuth2ForEachNewApiCall",
    "Bearer getTokenForUserByIdOrByName",
    "private_key: certs/k8s-7f3b9c2d/a1b7c9.pem",
    "USDC_TOKEN=0x7B3f9c2D8e1A6b5C4d9E8f7A2b3C6d5E9f8A7b1C",
  ])("%s is none", (text) => {
    expect(findSecrets(text)).toEqual([]);
  });

  it.each([
    [`The token: ${OPAQUE_KEY}`, "warning"],
    [`Open <https://a.invalid/?token=${OPAQUE_KEY}>`, "warning"],
    [`HEROKU_API_KEY=${UUID}`, "error"],
    ["The password is Base64Encoded", "error"],
    ["Use `amqp://shop:Winter2031@mq.invalid`", "error"],
  ])("clean reports %s, and keeps it", (line, severity) => {
    const text = `# Notes\n\n${line}\n`;
    expect(clean(text)).toMatchObject({ text, findings: [{ rule: "secret", severity, fix: null }] });
  });

  it.each([GITHUB_TOKEN, ADDRESS, `access token: ${OPAQUE_KEY}`, `VAULT_TOKEN=${OPAQUE_KEY}`, `password: ${PASSWORD}`])(
    "clean replaces %s, and says so",
    (line) => {
      const { text, fixed } = clean(`# Notes\n\nUse \`${line}\` here.\n`);
      expect(text).toContain("<env:");
      expect(fixed).toMatchObject([{ rule: "secret", review: expect.stringContaining("Revoke") }]);
    },
  );
});

describe("a copy of a secret", () => {
  it("is named, and replaced with it", () => {
    const text = `---\nlogin: ${PASSWORD}\n---\n\n# Shop\n\nType ${PASSWORD} there.\n\nOr use \`${ADDRESS}\`.\n`;
    expect(check(text).findings).toMatchObject([{ line: 9, message: expect.stringContaining("on line 2") }]);
    expect(fix(text, { unsafe: true }).text).toBe(text.replaceAll(PASSWORD, "<env:PASSWORD>"));
  });

  it.each([
    ["as it is", ADDRESS, PASSWORD],
    ["in an anchor", ADDRESS, PASSWORD.toLowerCase()],
    ["decoded", "mysql://app:r7Kq%402xVw@db.invalid", "r7Kq@2xVw"],
    ["encoded", "password: r7Kq#2xVw", "r7Kq%232xVw"],
    ["escaped", GITHUB_TOKEN, GITHUB_TOKEN.replace("_", "\\_")],
    ["one line of a key", privateKey(PRIVATE_KEY_BODY), PRIVATE_KEY_BODY.split("\n")[0] ?? ""],
  ])("is masked %s", (_, secret, copy) => {
    expect(redactSecrets(`İ ${copy}.\n\n${secret}\n`).split("\n")[0]).toBe(`İ ${stars(copy)}.`);
    expect(redactorFor(secret)(`(${copy})`)).toBe(`(${stars(copy)})`);
  });

  it("is in no message, wherever an excerpt cuts it", () => {
    for (let padding = 40; padding < 60; padding++) {
      const text = `[a](#${"a".repeat(padding)}${PASSWORD}-and-more)\n\n\`${ADDRESS}\`\n`;
      const { findings } = check(text);
      expect(findings).toHaveLength(2);
      expect(JSON.stringify(findings)).not.toContain(PASSWORD.slice(0, 3));
    }
  });

  it("is in no fix that was applied before the secret went", () => {
    const { fixed } = fix(`[a](www.shop.org/${PASSWORD})\n\n\`${ADDRESS}\`\n`, { unsafe: true });
    expect(fixed.map(({ rule }) => rule)).toContain("secret");
    expect(JSON.stringify(fixed)).not.toContain(PASSWORD);
  });
});
