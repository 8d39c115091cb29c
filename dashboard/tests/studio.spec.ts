import { expect, type Page } from "@playwright/test";
import { test } from "./support/fixtures";
import { deploy, workflow } from "./support/models";
import { button, choice, confirm, expectUsable, field, pickFile } from "./support/page";

const shape = (page: Page, id: string) => page.locator(`g.djs-element[data-element-id="${id}"]`);
const badge = (page: Page, id: string) => page.locator(`[data-badge-of="${id}"]`);
const tab = (page: Page, name: string) => page.getByRole("tab", { name });

test("a workflow is drawn, checked, tried and deployed, and runs as drawn @phone", async ({
  page,
  backstage,
  isMobile,
}) => {
  const name = `Cân ${backstage.newReference()}`;
  const id = name.replace("Cân ", "can_").toLowerCase();
  await page.goto("/processes");
  await button(page, "New workflow").click();
  await field(page, "Name").fill(name);
  await page.getByRole("dialog").getByLabel("Role").selectOption("Documentation");
  await confirm(page, "Draw");

  await expect(badge(page, `${id}_task`)).toHaveAttribute("title", /due date/);
  await shape(page, `${id}_task`).click();
  await field(page, "Due").fill("PT4H");
  await field(page, "Name").fill("<b>Weigh</b> it");
  await field(page, "Name").press("Enter");
  await expect(shape(page, `${id}_task`)).toContainText("<b>Weigh</b> it");
  await expect(badge(page, `${id}_task`)).toBeHidden();
  await expectUsable(page);

  if (!isMobile) {
    // Dropped on the flow, a task joins it.
    await page.locator('[data-action="create.task"]').click();
    const flow = await shape(page, `${id}_out`).boundingBox();
    if (!flow) throw new Error("The flow is not on screen");
    const [x, y] = [flow.x + flow.width / 2, flow.y + flow.height / 2];
    await page.mouse.move(x, y, { steps: 4 });
    await page.mouse.click(x, y);
    await page.keyboard.press("Escape");
    await choice(page, "Task").selectOption("chase_seals");
    await expect(page.getByRole("status").filter({ hasText: "would be refused" })).toBeVisible();
    await choice(page, "Task").selectOption("A person confirms");
    await field(page, "Name").fill("Sign");
    await field(page, "Name").press("Enter");
    await expect(page.locator(".djs-shape").filter({ hasText: "Sign" })).toBeVisible();
    await page.reload();
    await shape(page, `${id}_task`).click();
  }

  await tab(page, "Dry run").click();
  await choice(page, "<b>Weigh</b> it").selectOption("Never completes");
  await button(page, "Run").click();
  await expect(page.getByText("It ends up waiting")).toBeVisible();
  await expect(badge(page, `${id}_task`)).toHaveText("1");

  await button(page, "Deploy").click();
  await confirm(page, "Deploy");
  await button(page, "Start an instance").click();
  await confirm(page, "Start an instance");
  await expect(badge(page, `${id}_task`)).toHaveText("1");
  await expectUsable(page);

  const instance = Number(page.url().split("/").at(-1));
  for (const step of isMobile ? ["<b>Weigh</b> it"] : ["<b>Weigh</b> it", "Sign"]) {
    await expect(page.getByRole("region", { name: "Waiting" })).toContainText(step);
    const task = (await backstage.openTasks()).find((one) => one.instance_id === instance);
    expect(task).toMatchObject({ name: step, role: "documentation" });
    await backstage.api.POST("/api/v1/tasks/{id}/complete", {
      params: { path: { id: task?.id ?? 0 } },
      body: {},
    });
  }
  await expect(page.getByText("Completed", { exact: true })).toBeVisible();
});

test("a renamed task shows between versions, and a running instance moves to it", async ({
  page,
  backstage,
  expectedErrors,
}) => {
  expectedErrors.push(/422.*migrate/);
  const process = backstage.newReference();
  // With no drawing, as if written by hand.
  await deploy(backstage, workflow(process, '<userTask id="work" name="Approve" />'));
  const { data } = await backstage.api.POST("/api/v1/instances", { body: { process } });

  await page.goto(`/processes/${process}`);
  await choice(page, "Element").selectOption("Approve");
  await field(page, "Id").fill("check");
  await field(page, "Id").press("Enter");
  await field(page, "Name").fill("Check");
  await tab(page, "Versions").click();
  await button(page, "Compare").click();
  const changes = page.getByRole("dialog").getByRole("listitem");
  await expect(changes).toHaveText([
    /^CheckAdded/,
    /targetRef: work check/,
    /sourceRef: work check/,
    /^ApproveRemoved/,
  ]);
  await expect(badge(page, "work")).toHaveAttribute("title", "Removed");
  await confirm(page, "Close");
  await button(page, "Deploy").click();
  await confirm(page, "Deploy");

  await page.getByRole("link", { name: "Instances of this process" }).click();
  await page.getByRole("link", { name: `#${data?.id ?? 0}` }).click();
  await button(page, "Migrate").click();
  await choice(page, "Approve is now").selectOption("Check");
  await confirm(page, "Migrate");
  await expect(badge(page, "check")).toHaveText("1");
  await expect(page.getByText("Older version")).toBeHidden();
});

test("the shipped export process passes through the canvas unchanged", async ({ page }) => {
  await page.goto("/processes/export?tab=versions");
  await button(page, "Compare").click();
  await expect(page.getByText("Both run alike")).toBeVisible();
});

test("changed routing rules are replayed on real messages before they are deployed", async ({
  page,
  backstage,
}) => {
  const text = "<i>lỡ chuyến đò</i> rồi";
  await backstage.post(text);
  await expect
    .poll(async () => (await backstage.api.GET("/api/v1/messages")).data?.items[0]?.text)
    .toBe(text);
  await page.goto("/routing");
  await button(page, "Add a rule").click();
  await field(page, "When a message says").fill("lỡ chuyến đò");
  await choice(page, "It is").selectOption("incident");
  await confirm(page, "Add to the draft");
  await expect(button(page, "Deploy")).toBeDisabled();

  await button(page, "Replay last week").click();
  await expect(page.getByText(/^1 of \d+ messages/)).toBeVisible();
  await expect(page.getByRole("listitem").filter({ hasText: text })).toContainText(
    "Starts nothing",
  );
  await button(page, "Deploy").click();
  await confirm(page, "Deploy");
  await expect(page.getByText("Version 2")).toBeVisible();
  await expectUsable(page);
});

test("what is typed for each kind of element is what the engine runs", async ({
  page,
  backstage,
}) => {
  const process = backstage.newReference();
  const steps = `
    <scriptTask id="work" />
    <intermediateCatchEvent id="rest"><timerEventDefinition /></intermediateCatchEvent>
    <intermediateCatchEvent id="paid"><messageEventDefinition /></intermediateCatchEvent>
    <sequenceFlow id="heavy" sourceRef="work" targetRef="rest" />
    <sequenceFlow id="on" sourceRef="rest" targetRef="paid" />`;
  await page.goto("/processes");
  await pickFile(page, "Open a file", "by-hand.bpmn", workflow(process, steps));
  await expect(badge(page, "work")).toHaveAttribute("title", /has no script/);

  async function set(element: string, values: Record<string, string>) {
    await choice(page, "Element").selectOption({ value: element });
    for (const [label, value] of Object.entries(values)) {
      await field(page, label).fill(value);
      await field(page, label).press("Enter");
    }
  }
  await set("work", { Expression: "=tons * 1000", "Result variable": "kg" });
  const inputs = page.getByRole("group", { name: "Inputs" });
  await inputs.getByRole("button", { name: "Add a row" }).click();
  await inputs.getByLabel("Name").fill("tons");
  await inputs.getByLabel("Value").fill("=20 + 4");
  await inputs.getByLabel("Value").blur();
  await set("heavy", { Condition: "=kg > 20000" });
  await set("rest", { Rings: "PT0S" });
  await set("paid", { Message: "paid", "Correlation key": "=kg", "Kept for": "nonsense" });
  await button(page, "Undo").click();
  await expect(field(page, "Kept for")).toBeEmpty();

  await button(page, "Deploy").click();
  await confirm(page, "Deploy");
  await expect(button(page, "Start an instance")).toBeVisible();
  const { data } = await backstage.api.POST("/api/v1/instances", { body: { process } });
  const params = { path: { id: data?.id ?? 0 } };
  const waits = async () =>
    (await backstage.api.GET("/api/v1/instances/{id}", { params })).data?.tokens.flatMap(
      ({ subscriptions }) => subscriptions,
    );
  await expect
    .poll(waits)
    .toMatchObject([{ event: "paid", name: "paid", correlation_key: "24000" }]);
});
