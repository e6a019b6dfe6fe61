// The second half of web/build: gathers the site in web/dist.

import { context } from "esbuild";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const [wasm, serve] = process.argv.slice(2);
const OUT = "web/dist";
const FONTS = ["NotoSans-Regular.ttf", "NotoSans-Bold.ttf"];
const PYODIDE = [
  "pyodide.mjs",
  "pyodide.asm.mjs",
  "pyodide.asm.wasm",
  "pyodide-lock.json",
  "python_stdlib.zip",
];

/** @type {(path: string) => string} */
const read = (path) => readFileSync(path, "utf8");

/** The debugger's source by path. The package's own `__init__` would import the native module. */
function debuggerFiles() {
  const names = readdirSync("python/turnback/debug", { recursive: true, encoding: "utf8" });
  const paths = names.filter((name) => name.endsWith(".py")).map((name) => `turnback/debug/${name}`);
  return {
    "turnback/__init__.py": "",
    ...Object.fromEntries(paths.map((path) => [path, read(`python/${path}`)])),
  };
}

/** The folder of the fonts that other builds of the command embed. */
function fontFolder() {
  const args = ["metadata", "--locked", "--format-version=1", "--filter-platform=wasm32-wasip1"];
  /** @type {{packages: {name: string, manifest_path: string}[]}} */
  const { packages } = JSON.parse(execFileSync("cargo", args, { encoding: "utf8", maxBuffer: 1 << 28 }));
  return join(packages.find(({ name }) => name === "notosans")?.manifest_path ?? "", "../fonts");
}

/** The notices of the packages whose code is among these files.
 * @param {string[]} inputs */
function licences(inputs) {
  const folders = new Set(inputs.flatMap((path) => path.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  const notices = [...folders].map((folder) => {
    const files = readdirSync(folder).filter((name) => /^LICEN[CS]E(-MIT)?$/.test(name));
    return [folder.replace("node_modules/", ""), ...files.map((name) => read(`${folder}/${name}`))].join(
      "\n\n",
    );
  });
  return [
    `turnback\n\n${read("LICENSE-MIT")}`,
    "Noto Sans: SIL Open Font License 1.1",
    "Pyodide, unchanged: Mozilla Public License 2.0, with source at https://github.com/pyodide/pyodide",
    "Python, in Pyodide: Python Software Foundation License",
    ...notices,
  ].join("\n\n----\n\n");
}

rmSync(OUT, { recursive: true, force: true });
const bundler = await context({
  entryPoints: {
    site: "web/src/site.js",
    style: "web/src/site.css",
    "command-worker": "web/src/workers/command.js",
    "python-worker": "web/src/workers/python.js",
  },
  outdir: OUT,
  bundle: true,
  splitting: true,
  format: "esm",
  minify: true,
  metafile: true,
  loader: { ".py": "text", ".dlx": "text", ".txt": "text" },
});
const { metafile } = await bundler.rebuild();

cpSync("web/index.html", `${OUT}/index.html`);
cpSync(wasm, `${OUT}/turnback.wasm`);
const fonts = fontFolder();
for (const name of FONTS) cpSync(join(fonts, name), `${OUT}/${name}`);
for (const name of PYODIDE) cpSync(`node_modules/pyodide/${name}`, `${OUT}/python/${name}`);
writeFileSync(`${OUT}/python/debugger.json`, JSON.stringify(debuggerFiles()));
writeFileSync(`${OUT}/shared.js`, read("src/explore/page/dom.js") + read("src/explore/page/theme.js"));
writeFileSync(`${OUT}/licences.txt`, licences(Object.keys(metafile?.inputs ?? {})));

if (serve) {
  const { port } = await bundler.serve({ servedir: OUT, host: "127.0.0.1" });
  console.log(`The playground is at http://127.0.0.1:${port}/ until Ctrl-C.`);
} else {
  await bundler.dispose();
  console.log(`The playground is in ${OUT}.`);
}
