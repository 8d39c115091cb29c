import { expect, type Page } from "@playwright/test";
import { generateKeyPairSync } from "node:crypto";
import { test } from "./support/fixtures";
import { button, card, choice, confirm, expectUsable, field } from "./support/page";

async function add(page: Page, label: string, kind: string, name: string) {
  await button(page, label).click();
  await page.getByRole("menuitem", { name: kind }).click();
  await field(page, "Name").fill(name);
}

test("a Google sheet is watched, and a column's correction keeps its key", async ({
  page,
  server,
}) => {
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const key = {
    client_email: "test@example.com",
    private_key: privateKey.export({ type: "pkcs8", format: "pem" }),
  };
  await page.goto("/settings/connectors");
  await add(page, "Add a connector", "Google Sheets", "plan");
  await field(page, "Sheet").fill("plan");
  await field(page, "Key").fill(JSON.stringify(key, null, 2));
  await expectUsable(page);
  await confirm(page, "Save");

  await button(page, "Columns and changes").click();
  await expect(page.getByRole("dialog")).toContainText("SHEET1001");
  await choice(page, "E · Ai đi").selectOption("driver");
  await expect(page.getByRole("listitem").filter({ hasText: "SHEET1001" })).toContainText("Tùng");
  await confirm(page, "Close");
  await button(page, "Remove").click();
  await confirm(page, "Remove");

  await page.goto("/settings/models");
  await add(page, "Add a profile", "OpenAI", "local");
  await field(page, "Model").fill("small");
  await field(page, "Address").fill(server.outside);
  await page.getByLabel("Papers").check();
  await confirm(page, "Save");
  await button(page, "Test").click();
  await expect(card(page, "local").getByRole("alert")).toContainText(/It does not work.*401/);
  await button(page, "Remove").click();
  await confirm(page, "Remove");
  await expect(page.getByText("No profile")).toBeVisible();
});

test("a subscription shows its lag and dead letters, and gets them again @phone-only", async ({
  page,
  backstage,
}) => {
  await page.goto("/subscriptions");
  await add(page, "Add a subscription", "Pulled through the API", "feed");
  await confirm(page, "Save");
  const feed = card(page, "feed");
  await expect(feed).toContainText("Up to date");

  await backstage.book("40HC");
  await expect(feed).toContainText(/\d+ behind/);
  // An event that is taken again and again, and never settled, is given up on.
  const path = { connector: "feed" };
  const giveUp = async () => {
    await backstage.api.POST("/api/v1/connectors/{connector}/pull", {
      params: { path },
      body: { lease_ms: 1 },
    });
    return (await backstage.api.GET("/api/v1/connectors/{connector}", { params: { path } })).data
      ?.feed?.dead_letters;
  };
  await expect.poll(giveUp, { intervals: [5] }).toBeGreaterThan(0);
  await expect(feed).toContainText("Dead letters");
  await expectUsable(page);
  await button(page, "Put them back in line").click();
  await expect(feed).not.toContainText("Dead letters");
});
