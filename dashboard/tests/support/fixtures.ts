import { test as base, expect, type Cookie } from "@playwright/test";
import { Backstage } from "./backstage";
import { Bridge } from "./bridge";
import { withServer, type Server } from "./server";

interface TestFixtures {
  /** Console errors that the test means to cause. Any other fails it. */
  expectedErrors: RegExp[];
  bridge: Bridge;
}

interface WorkerFixtures {
  server: Server;
  backstage: Backstage;
  cookies: Cookie[];
}

export const test = base.extend<TestFixtures, WorkerFixtures>({
  // Playwright reads a fixture's needs from its first parameter, which must be a pattern.
  // eslint-disable-next-line no-empty-pattern
  server: [({}, use) => withServer(use), { scope: "worker", timeout: 120_000 }],
  backstage: [({ server }, use) => use(new Backstage(server)), { scope: "worker" }],
  cookies: [
    async ({ server, playwright }, use) => {
      const client = await playwright.request.newContext();
      await client.get(await server.loginLink());
      await use((await client.storageState()).cookies);
      await client.dispose();
    },
    { scope: "worker" },
  ],

  baseURL: ({ server }, use) => use(server.url),
  // eslint-disable-next-line no-empty-pattern
  expectedErrors: ({}, use) => use([]),

  // eslint-disable-next-line no-empty-pattern
  bridge: async ({}, use) => {
    const bridge = await new Bridge().start();
    await use(bridge);
    bridge.stop();
  },

  page: async ({ page, cookies, expectedErrors }, use) => {
    await page.context().addCookies(cookies);

    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => {
      if (message.type() === "error") errors.push(`${message.text()} ${message.location().url}`);
    });
    await use(page);
    expect(errors.filter((error) => !expectedErrors.some((known) => known.test(error)))).toEqual(
      [],
    );
  },
});
