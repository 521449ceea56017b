import { defineConfig } from "vitest/config";

const project = (name: string, include: string, exclude: string[] = []) => ({
  test: { name, include: [include], exclude, testTimeout: 300_000 },
});

export default defineConfig({
  test: {
    projects: [
      project("unit", "test/**/*.test.ts", ["test/browser/**", "test/install/**", "test/renderers/**", "test/web/**"]),
      project("browser", "test/browser/*.test.ts"),
      project("web", "test/web/*.test.ts"),
      project("screenshot", "test/web/screenshot.ts"),
      project("install", "test/install/*.test.ts"),
      project("renderers", "test/renderers/*.test.ts"),
    ],
  },
});
