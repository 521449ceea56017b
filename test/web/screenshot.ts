import { join } from "node:path";
import { it } from "vitest";
import { CHECKOUT } from "../support/workspace.ts";
import { usePage } from "./support.ts";

const open = usePage();

it("rewrites docs/images/web.png", async () => {
  const { page, press, show, textOf } = await open({ viewport: { width: 1280, height: 760 } });
  await press("Chatbot answer");
  await show("Preview");
  await textOf("#tokens").toMatch(/\d/);
  await page.screenshot({ path: join(CHECKOUT, "docs", "images", "web.png") });
});
