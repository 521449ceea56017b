import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { defineConfig, type Rolldown, type UserConfig } from "tsdown";
import { CONTENT_SECURITY_POLICY } from "./src/cli/serve/policy.ts";

const node: UserConfig = {
  name: "node",
  entry: {
    index: "src/index.ts",
    agents: "src/agents/index.ts",
    cli: "src/cli/main.ts",
    editing: "src/project/editing/index.ts",
  },
  target: "node20.19",
  fixedExtension: false,
  dts: true,
  logLevel: "warn",
  // Bundled, it is one table of names; imported, it is all of its data, parsed at every start.
  deps: { alwaysBundle: ["gemoji"], onlyBundle: false },
  // Left alone, every lazy command splits the core into more files, and each costs start-up time.
  outputOptions: {
    codeSplitting: {
      groups: [{ name: "core", test: /src[\\/](?:document|targets|rules|engine)[\\/].*(?<!\.d)\.ts$/ }],
    },
  },
  checks: { pluginTimings: false },
};

/** The bundled packages' licences ask that their notices go with their code. */
const licenceNotices = (fileName: string): Rolldown.Plugin => ({
  name: "licence-notices",
  generateBundle() {
    const folders = [...this.getModuleIds()].flatMap(
      (id) => /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/.exec(id) ?? [],
    );
    const notices = [...new Set(folders)].sort().map((folder) => {
      const read = (name: string): string => readFileSync(join(folder, name), "utf8");
      const { name, version, license } = JSON.parse(read("package.json"));
      const texts = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
      return [`${name} ${version} (${license})`, ...texts.map(read)].join("\n\n");
    });
    this.emitFile({ type: "asset", fileName, source: notices.join("\n\n") });
  },
});

const forBrowsers: UserConfig = {
  platform: "browser",
  target: "es2023",
  dts: false,
  minify: true,
  logLevel: "warn",
  alias: { "./parsers/satteri.ts": fileURLToPath(new URL("src/document/parsers/micromark.ts", import.meta.url)) },
  deps: { alwaysBundle: () => true, onlyBundle: false },
  // Without "worker", character references would be decoded through the DOM, which a worker lacks.
  inputOptions: { resolve: { conditionNames: ["worker", "browser", "import", "default"] } },
  checks: { pluginTimings: false },
};

/** One file that imports nothing, so that a page or a worker can load it without a bundler. */
const browser: UserConfig = {
  ...forBrowsers,
  name: "browser",
  entry: { browser: "src/index.ts" },
  outputOptions: { codeSplitting: false },
  plugins: [licenceNotices("browser.licenses.txt")],
};

const markupAndStyles: Rolldown.Plugin = {
  name: "markup-and-styles",
  generateBundle() {
    const inWeb = (path: string): URL => new URL(`web/${path}`, import.meta.url);
    const read = (path: string): string => readFileSync(inWeb(path), "utf8");
    const markup = read("index.html").replace("%CONTENT_SECURITY_POLICY%", CONTENT_SECURITY_POLICY);
    const styles = readdirSync(inWeb("styles"))
      .sort()
      .map((name) => read(`styles/${name}`));
    this.emitFile({ type: "asset", fileName: "index.html", source: markup });
    this.emitFile({ type: "asset", fileName: "page.css", source: styles.join("\n") });
  },
};

/** The page that `serve` hands out. */
const web: UserConfig = {
  ...forBrowsers,
  name: "web",
  entry: { page: "web/page/main.ts", engine: "web/workers/engine.ts", tokens: "web/workers/tokens.ts" },
  outDir: "dist/web",
  outputOptions: { chunkFileNames: "shared-[hash].js" },
  plugins: [markupAndStyles, licenceNotices("licenses.txt")],
};

export default defineConfig([node, browser, web]);
