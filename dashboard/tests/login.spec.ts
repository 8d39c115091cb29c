import { expect } from "@playwright/test";
import { test } from "./support/fixtures";
import { button, expectUsable, navigation } from "./support/page";

test("a link logs in once, until logging out @phone-only", async ({
  page,
  server,
  expectedErrors,
}) => {
  expectedErrors.push(/401/);
  await page.context().clearCookies();
  await page.goto("/sheet");
  await expect(page.getByText("quayside login-link")).toBeVisible();

  const link = await server.loginLink();
  await page.goto(link);
  await expect(page.getByRole("link", { name: "Demo Customer" })).toBeVisible();

  await button(page, "Account and display").click();
  await button(page, "Log out").click();
  await expect(page.getByText("quayside login-link")).toBeVisible();

  await page.goto(link);
  await expect(page.getByRole("alert")).toContainText("That link is used or too old");
  await expectUsable(page);
});

test("a session that ends leads back to the login", async ({ page, expectedErrors }) => {
  expectedErrors.push(/401/);
  await page.goto("/cases");
  await expect(navigation(page)).toBeVisible();
  await page.context().clearCookies();
  await expect(page.getByText("quayside login-link")).toBeVisible();
});
