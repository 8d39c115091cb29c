import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { button, navigation } from "./support/page";

test.describe("in a Vietnamese browser", () => {
  test.use({ locale: "vi-VN" });

  test("the language follows the browser until another is chosen", async ({ page }) => {
    await page.goto("/review");
    await expect(page.getByRole("heading", { name: "Duyệt", exact: true })).toBeVisible();
    await expect(page.locator("html")).toHaveAttribute("lang", "vi");

    await button(page, "Tài khoản và hiển thị").click();
    await page.getByText("Tối", { exact: true }).click();
    await page.getByText("English").click();
    await page.reload();
    await expect(page.getByRole("heading", { name: "Review", exact: true })).toBeVisible();
    await expect(page.locator("html")).toHaveAttribute("data-mantine-color-scheme", "dark");
  });
});

test("a lost connection is shown, and mends by itself", async ({ page, expectedErrors }) => {
  expectedErrors.push(/ERR_INTERNET_DISCONNECTED/);
  await page.goto("/cases?q=DEMO1001");
  await expect(page.getByRole("link", { name: "DEMO1001" })).toBeVisible();

  await page.context().setOffline(true);
  await expect(page.getByText("The server is not answering")).toBeVisible();
  await expect(page.getByRole("link", { name: "DEMO1001" })).toBeVisible();
  await navigation(page).getByRole("link", { name: "Sheet" }).click();
  await expect(page.getByRole("alert")).toContainText("The server cannot be reached");

  await page.context().setOffline(false);
  await expect(page.getByRole("cell", { name: "DEMO1001" })).toBeVisible();
  await expect(page.getByText("The server is not answering")).toBeHidden();
});

test("an address that names nothing says so", async ({ page, expectedErrors }) => {
  expectedErrors.push(/404.*cases\/999999999/);
  await page.goto("/nowhere");
  await expect(page.getByText("No such page")).toBeVisible();
  await page.goto("/cases/999999999");
  await expect(page.getByRole("alert")).toContainText("Not found");
});
