import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { download, expectUsable, field } from "./support/page";

test("a typed seal outlasts a failed save, and is in the download @phone-only", async ({
  page,
  backstage,
  expectedErrors,
}) => {
  expectedErrors.push(/ERR_FAILED/);
  const [container, seal] = [backstage.newContainer(), backstage.newSeal()];
  await backstage.post(`bk ${await backstage.book("40HC")} cont ${container}`);
  await page.goto("/sheet");
  await expect(page.getByRole("row", { name: container })).toContainText("40HC");
  await expectUsable(page);

  const cell = field(page, `Seal of ${container}`);
  await page.route("**/seal", (route) => route.abort(), { times: 1 });
  await cell.fill(seal);
  await cell.press("Enter");
  await expect(cell).toHaveAttribute("aria-invalid", "true");
  await expect(cell).toHaveValue(seal);
  await cell.press("Enter");
  await expect(page.getByText("Seal saved")).toBeVisible();

  await page.reload();
  await expect(cell).toHaveValue(seal);
  const file = await download(page, page.getByRole("link", { name: "Download CSV" }));
  expect(file.content).toContain(`${container},${seal}`);
});
