import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { button, confirm, expectUsable, pickFile } from "./support/page";

test("part of a seal leads to the photo that it was read from @phone", async ({
  page,
  backstage,
}) => {
  const other = await backstage.book("20DC");
  await page.goto("/cases");
  await expect(page.getByRole("link", { name: other })).toContainText("1 × 20DC (22G1)");
  await expectUsable(page);
  await page.getByRole("searchbox").pressSequentially("3308125");
  await expect(page.getByRole("listitem")).toHaveCount(1);

  await page.getByRole("link", { name: "DEMO1001" }).click();
  await expect(page.getByRole("region", { name: "Move 1" })).toContainText("Customer told");
  await expect(page.getByText("Message to customer").first()).toBeVisible();
  await expectUsable(page);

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

test("an import is reported row by row, and a booking is closed", async ({ page, backstage }) => {
  const [good, bad] = [backstage.newReference(), backstage.newReference()];
  const csv = `Booking,Customer,Type,Quantity,Ghi chú\n${good},<i>Khách</i>,40HC,2,x\n${bad},Khách,40HC,many,x\n`;
  await page.goto("/cases");
  await pickFile(page, "Import file", "bookings.csv", csv);
  const report = page.getByRole("dialog", { name: "Import report" });
  await expect(report).toContainText("1New");
  await expect(report).toContainText("Row 3:");
  await expect(report).toContainText("Columns that were not used: Ghi chú");
  await confirm(page, "Close");

  const row = page.getByRole("link", { name: good });
  await expect(row).toContainText("<i>Khách</i>");
  await expect(row).toContainText("Containers 0/2");
  await row.click();
  await button(page, "Close booking").click();
  await confirm(page, "Close booking");
  await expect(page.getByText("Closed", { exact: true })).toBeVisible();
});

test("a long list grows on demand", async ({ page, backstage }) => {
  const prefix = backstage.newReference();
  const rows = Array.from({ length: 51 }, (_, i) => `${prefix}N${i},Demo Customer,20DC,1\n`);
  await page.goto(`/cases?q=${prefix}`);
  await expect(page.getByText("No booking matches")).toBeVisible();
  await pickFile(
    page,
    "Import file",
    "bookings.csv",
    `Booking,Customer,Type,Quantity\n${rows.join("")}`,
  );
  await confirm(page, "Close");

  await expect(page.getByRole("listitem")).toHaveCount(50);
  await button(page, "Show more").click();
  await expect(page.getByRole("listitem")).toHaveCount(51);
  await expect(button(page, "Show more")).toBeHidden();
});
