import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { button, card, expectUsable } from "./support/page";

test("an unmatched album completes when its booking is imported", async ({ page, backstage }) => {
  await page.goto("/chat?group=drivers");
  await button(page, "Unknown booking").click();
  await expect(card(page, "bk DEMO1004")).toContainText("Unmatched");

  await button(page, "Import its booking").click();
  await expect(card(page, "bk DEMO1004")).toContainText("Matched");
  await expect
    .poll(() => backstage.toldAbout("DEMO1004"))
    .toEqual([expect.stringContaining("QS5820417")]);
});

test("a message is assigned, and another dismissed and brought back @phone-only", async ({
  page,
  backstage,
  expectedErrors,
}) => {
  expectedErrors.push(/422.*assign/);
  const reference = await backstage.book("20DC");
  const [wanted, stray] = [backstage.newContainer(), backstage.newContainer()];
  await backstage.post(`cont ${wanted} seal ${backstage.newSeal()}`);
  await backstage.post(`bk ${backstage.newReference()} cont ${stray}`);
  await page.goto("/unmatched");
  await expect(card(page, stray)).toContainText("Its booking is not imported yet");

  const message = card(page, wanted);
  await expect(message).toContainText("It names no booking");
  await message.getByLabel("Booking").fill("NOSUCH1");
  await message.getByRole("button", { name: "Assign" }).click();
  await expect(message.getByRole("alert")).toContainText("NOSUCH1");
  await expect(message.getByLabel("Booking")).toHaveValue("NOSUCH1");
  await expectUsable(page);

  await card(page, stray).getByRole("button", { name: "Dismiss" }).click();
  await expect(card(page, stray)).toBeHidden();
  await button(page, "Undo").first().click();
  await expect(card(page, stray)).toBeVisible();

  await message.getByLabel("Booking").fill(reference);
  await message.getByRole("button", { name: "Assign" }).click();
  await expect(message).toBeHidden();
  await expect.poll(() => backstage.movesOf(reference)).toMatchObject([{ container: wanted }]);
});
