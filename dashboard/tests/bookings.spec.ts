import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { button, choice, confirm, download, expectUsable, field, pickFile } from "./support/page";

test("a file is previewed, its columns are corrected, and it is imported @phone", async ({
  page,
  backstage,
  expectedErrors,
}) => {
  expectedErrors.push(/422.*dry_run/);
  const [good, bad] = [backstage.newReference(), backstage.newReference()];
  const csv = `Booking,Bên thuê,Type,Quantity,Ai chạy\n${good},<i>Khách</i>,40HC,2,Tùng\n${bad},Khách,40HC,many,\n`;
  await page.goto(`/bookings?q=${good}`);
  await pickFile(page, "Import file", "<s>tuần 3.csv", csv);
  const preview = page.getByRole("dialog", { name: "Preview of <s>tuần 3.csv" });
  await expect(preview.getByRole("alert")).toContainText("no Customer column");

  await field(page, "Column's letter or heading").fill("Bên thuê");
  await choice(page, "Read it as").selectOption("Customer");
  await button(page, "Apply").click();
  await expect(preview).toContainText("Row 3:");
  await choice(page, "E · Ai chạy").selectOption("Driver");
  await expect(preview.getByRole("listitem")).toContainText("Add 40HC × 2 · Driver Tùng × 2");
  await expectUsable(page);
  expect(await backstage.caseOf(good)).toBeUndefined();

  await confirm(page, "Import 1 booking");
  await expect(page.getByRole("dialog", { name: "Import report" })).toContainText("New1");
  await confirm(page, "Close");
  await expect(page.getByRole("row", { name: good })).toHaveText([/<i>Khách<.i>/, /<i>Khách<.i>/]);
  await expect(choice(page, `Driver of ${good}, Move 2`)).toHaveValue("Tùng");
  await expectUsable(page);

  // The corrections are kept, so the same file needs none.
  await pickFile(page, "Import file", "again.csv", csv);
  await expect(page.getByRole("dialog")).toContainText("Unchanged1");
  await expect(button(page, "Nothing to import")).toBeDisabled();
});

test("drivers are typed down a column, and are in the export", async ({ page, backstage }) => {
  const reference = backstage.newReference();
  await backstage.importFile("Booking,Customer,Type,Quantity", `${reference},Demo Customer,40HC,2`);
  await backstage.api.PUT("/api/v1/drivers/{driver}", {
    params: { path: { driver: "Văn Hải" } },
    body: {},
  });
  await page.goto(`/bookings?q=${reference}`);
  const plate = field(page, `Plate of ${reference}, Move 1`);
  await plate.fill("51c-777.01");
  await plate.blur();
  await expect(plate).toHaveValue("51C77701");
  await choice(page, `Driver of ${reference}, Move 1`).fill("van hai");
  await page.keyboard.press("Enter");
  await page.keyboard.type("Minh");
  await page.keyboard.press("Enter");
  await expect
    .poll(() => backstage.movesOf(reference))
    .toMatchObject([{ driver: "Văn Hải" }, { driver: "Minh" }]);

  await button(page, "Export").click();
  const file = await download(page, page.getByRole("menuitem", { name: "CSV" }).first());
  expect(file.content).toMatch(new RegExp(`${reference}.*Văn Hải,51C77701`));
});
