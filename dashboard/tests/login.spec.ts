import { expect, type Page } from "@playwright/test";
import { test } from "./support/fixtures";
import { button, confirm, expectUsable, field, navigation } from "./support/page";

async function logIn(page: Page, user: string, password: string) {
  await field(page, "User name").fill(user);
  await field(page, "Password").fill(password);
  await button(page, "Log in").click();
}

test("a link logs in once, until logging out", async ({ page, server, expectedErrors }) => {
  expectedErrors.push(/401/);
  await page.context().clearCookies();
  const link = await server.loginLink();
  await page.goto(link);
  await button(page, "Account and display").click();
  await button(page, "Log out").click();
  await page.getByText("No password?").click();
  await expect(page.getByText("quayside login-link")).toBeVisible();

  await page.goto(link);
  await expect(page.getByRole("alert")).toContainText("That link is used or too old");
});

test("an invited user chooses a password, sees their role's views, and is shut out @phone", async ({
  page,
  backstage,
  expectedErrors,
}) => {
  expectedErrors.push(/401/);
  const user = `<b>${backstage.newReference()}`;
  await page.goto("/settings/users");
  await button(page, "Add a user").click();
  await field(page, "User name").fill(user);
  await page.getByLabel("Fleet Dispatch").check();
  await confirm(page, "Save");
  const invitation = await field(page, "Invitation link").inputValue();
  await expectUsable(page);

  await page.context().clearCookies();
  await page.goto(invitation);
  await page.getByLabel("New password").fill("mật khẩu dài");
  await button(page, "Save and log in").click();
  await expect(navigation(page)).toBeVisible();

  await page.context().clearCookies();
  await page.goto("/settings");
  await logIn(page, user, "not the password");
  await expect(page.getByRole("alert")).toContainText("The name or the password is wrong");
  await expectUsable(page);
  await logIn(page, user, "mật khẩu dài");
  const sections = page.getByRole("navigation", { name: "Settings" }).getByRole("link");
  await expect(sections).toHaveText([/^Drivers/]);

  await backstage.api.PUT("/api/v1/users/{user}", {
    params: { path: { user } },
    body: { roles: [] },
  });
  await expect(button(page, "Log in")).toBeVisible();
});
