import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { button, confirm, download, expectUsable } from "./support/page";

test("part of a seal leads to the photo that it was read from @phone", async ({
  page,
  backstage,
}) => {
  const other = await backstage.book("20DC");
  await page.goto("/cases");
  await expect(page.getByRole("link", { name: other })).toContainText("1 × 20DC");
  await expectUsable(page);
  await page.getByRole("searchbox").pressSequentially("3308125");
  await expect(page.getByRole("listitem")).toHaveCount(1);

  await page.getByRole("link", { name: "DEMO1001" }).click();
  await expect(page.getByRole("region", { name: "Move 1" })).toContainText("Customer told");
  await expect(page.getByText("Message to customer").first()).toBeVisible();
  await expectUsable(page);

  const zip = await download(page, button(page, "Evidence").first());
  expect(zip.name).toBe("evidence-DEMO1001.zip");
  expect(zip.content).toContain("bk DEMO1001 seal QS3308125");

  await page.getByRole("link", { name: "QS3308125: evidence" }).click();
  await page.reload();
  const evidence = page.getByRole("dialog", { name: "Evidence: Seal" });
  await expect(evidence).toContainText("Caption");
  await expect(evidence).toContainText("No person was needed");
  await expectUsable(page);

  await evidence.getByRole("button", { name: "Where QS3308125 was read" }).click();
  const photo = page.getByRole("img", { name: "QS3308125" });
  await expect
    .poll(() => photo.evaluate((image: HTMLImageElement) => image.naturalWidth))
    .toBeGreaterThan(0);
});

test("a customer is found without diacritics, and their booking is drawn and closed", async ({
  page,
  backstage,
}) => {
  const number = backstage.newReference();
  const customer = `<i>Dệt may Đông Á</i> ${number}`;
  const reference = await backstage.book("40HC", customer);
  await page.goto("/cases");
  await page.getByRole("searchbox").fill("may dong");
  const row = page.getByRole("link", { name: reference });
  await expect(row).toContainText(customer);
  await expect(row.locator("mark")).toHaveText("may Đông");

  await page.getByRole("searchbox").fill(reference);
  await page.keyboard.press("Enter");
  await page.getByRole("link", { name: "Process", exact: true }).click();
  await expect(page.locator("main .djs-element").first()).toBeAttached();
  await button(page, "Close booking").click();
  await confirm(page, "Close booking");
  await expect(page.locator("span").getByText("Closed", { exact: true })).toBeVisible();
  await expect(page.locator("main i")).toHaveCount(0);
});

test("a long list grows on demand", async ({ page, backstage }) => {
  const prefix = backstage.newReference();
  await page.goto(`/cases?q=${prefix}`);
  await expect(page.getByText("No booking matches")).toBeVisible();
  const rows = Array.from({ length: 51 }, (_, i) => `${prefix}N${i},Demo Customer,20DC,done`);
  await backstage.importFile("Booking,Customer,Type,Status", ...rows);
  await page.reload();

  await expect(page.getByRole("listitem")).toHaveCount(50);
  await button(page, "Show more").click();
  await expect(page.getByRole("listitem")).toHaveCount(51);
  await expect(button(page, "Show more")).toBeHidden();
});
