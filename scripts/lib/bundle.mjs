import { build } from 'esbuild';
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { thirdPartyNotices } from './notices.mjs';
import { fail, inProject, root } from './project.mjs';

const RUNTIME = inProject('node_modules', 'onnxruntime-node');
const BINARIES = join('bin', 'napi-v6');

/** @type {import('esbuild').BuildOptions} */
const FOR_NODE = {
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  external: ['vscode'],
  loader: { '.wasm': 'binary' },
};

/**
 * The runtime picks its binary with a template literal, for which esbuild would bundle every platform's.
 * @type {import('esbuild').Plugin}
 */
const leaveBinaryOutside = {
  name: 'leave-binary-outside',
  setup(bundler) {
    bundler.onLoad({ filter: /onnxruntime-node[\\/]dist[\\/]binding\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace('require(`../bin/', 'require.call(null, `../bin/'),
    }));
  },
};

/**
 * Left alone, each file would ask the extension host for its API and copy it, which slows activation.
 * @type {import('esbuild').Plugin}
 */
const requireVscodeOnce = {
  name: 'require-vscode-once',
  setup(bundler) {
    bundler.onResolve({ filter: /^vscode$/ }, ({ path, namespace }) =>
      namespace === 'once' ? { path, external: true } : { path, namespace: 'once' },
    );
    bundler.onLoad({ filter: /^vscode$/, namespace: 'once' }, () => ({ contents: "export * from 'vscode';" }));
  },
};

/**
 * The client library is larger than the extension, and activation would wait for it to be parsed.
 * @type {import('esbuild').Plugin}
 */
const leaveClientOutside = {
  name: 'leave-client-outside',
  setup(bundler) {
    bundler.onResolve({ filter: /^vscode-languageclient/ }, () => ({ path: './language-client.js', external: true }));
  },
};

/** Each is a bundle of its own, which a process parses only when it needs it. */
const LARGE_LIBRARIES = [
  { file: 'libraries/encodings.js', entry: 'iconv-lite/encodings/index.js', importedAs: '../encodings' },
  { file: 'libraries/franc.js', entry: 'franc-min' },
  { file: 'libraries/katex.js', entry: 'katex' },
  { file: 'libraries/latex-utensils.js', entry: 'latex-utensils' },
  { file: 'libraries/tex2typst.js', entry: 'tex2typst' },
  { file: 'libraries/typst.js', entry: '@typstyle/typstyle-wasm-bundler/typstyle_wasm_bg.wasm' },
  { file: 'libraries/yaml.js', entry: 'yaml' },
];

/** @type {import('esbuild').Plugin} */
const leaveLibrariesOutside = {
  name: 'leave-libraries-outside',
  setup(bundler) {
    for (const { file, entry, importedAs = entry } of LARGE_LIBRARIES) {
      const filter = new RegExp(`^${importedAs.replaceAll('.', '\\.')}$`);
      bundler.onResolve({ filter }, () => ({ path: `./${file}`, external: true }));
    }
  },
};
const WITH_LIBRARIES = { ...FOR_NODE, plugins: [leaveLibrariesOutside] };

/** @type {Record<string, import('esbuild').BuildOptions>} */
const BUNDLES = {
  ...Object.fromEntries(
    LARGE_LIBRARIES.map(({ file, entry }) => [
      file,
      { ...FOR_NODE, stdin: { contents: `module.exports = require('${entry}');`, resolveDir: root } },
    ]),
  ),
  'cli.js': { ...WITH_LIBRARIES, entryPoints: ['src/cli/main.ts'], banner: { js: '#!/usr/bin/env node' } },
  'api.js': { ...WITH_LIBRARIES, entryPoints: ['src/api/index.ts'] },
  'extension.js': {
    ...FOR_NODE,
    entryPoints: ['src/extension/extension.ts'],
    plugins: [requireVscodeOnce, leaveClientOutside],
    supported: { 'dynamic-import': false },
  },
  'language-client.js': { ...FOR_NODE, entryPoints: ['vscode-languageclient/node'], plugins: [requireVscodeOnce] },
  'server.js': { ...WITH_LIBRARIES, entryPoints: ['src/server/main.ts'] },
  'worker.js': { ...WITH_LIBRARIES, entryPoints: ['src/worker/main.ts'] },
  'webview.js': {
    format: 'iife',
    target: 'es2022',
    entryPoints: ['webview/main.ts'],
    loader: { '.ttf': 'file' },
    assetNames: '[name]',
  },
  'onnxruntime/dist/index.js': {
    ...FOR_NODE,
    entryPoints: [join(RUNTIME, 'dist', 'index.js')],
    plugins: [leaveBinaryOutside],
  },
};

export const thisPlatform = `${process.platform}-${process.arch}`;

/** The platforms that the runtime has binaries for, such as `linux-x64`. */
function platforms() {
  const folder = join(RUNTIME, BINARIES);
  return readdirSync(folder).flatMap((system) => readdirSync(join(folder, system)).map((cpu) => `${system}-${cpu}`));
}

/**
 * A program that starts during a build finds the old file or the new one.
 * @param {string} path
 * @param {(draft: string) => void} write
 */
function replaceFile(path, write) {
  const draft = `${path}.${process.pid}.tmp`;
  mkdirSync(dirname(path), { recursive: true });
  write(draft);
  renameSync(draft, path);
}

/**
 * @param {string} folder
 * @param {string} platform
 */
function copyRuntimeBinaries(folder, platform) {
  const binaries = join(BINARIES, ...platform.split('-'));
  // GPU providers are the author's to fetch. On macOS the library also lies there a second time, under its full version.
  const needed = readdirSync(join(RUNTIME, binaries)).filter((name) => !/_providers_|\.\d+\.\d+\.\d+\./.test(name));
  for (const name of needed) {
    const source = join(RUNTIME, binaries, name);
    const copy = join(folder, 'onnxruntime', binaries, name);
    if (!existsSync(copy) || statSync(copy).ctimeMs < statSync(source).ctimeMs) {
      replaceFile(copy, (draft) => copyFileSync(source, draft));
    }
  }
}

/**
 * Writes the bundles, one platform's runtime and the third-party notices to `folder`.
 * @param {string} folder
 * @param {string} [platform]
 */
export async function bundle(folder, platform = thisPlatform) {
  if (!platforms().includes(platform)) {
    fail(`ONNX Runtime has no binaries for ${platform}. It has them for ${platforms().join(', ')}.`);
  }
  const results = await Promise.allSettled(
    Object.entries(BUNDLES).map(async ([name, options]) => {
      const { outputFiles, metafile } = await build({
        ...options,
        absWorkingDir: root,
        outfile: join(folder, name),
        bundle: true,
        minifyWhitespace: true,
        minifySyntax: true,
        legalComments: 'none',
        metafile: true,
        write: false,
        logLevel: 'warning',
      });
      const mode = options.banner ? 0o755 : 0o644;
      for (const file of outputFiles) replaceFile(file.path, (draft) => writeFileSync(draft, file.contents, { mode }));
      return Object.keys(metafile.inputs);
    }),
  );
  copyRuntimeBinaries(folder, platform);
  const sourceFiles = results.flatMap((result) =>
    result.status === 'fulfilled' ? result.value : fail('The build failed, for the reasons above.'),
  );
  replaceFile(join(folder, 'THIRD-PARTY-NOTICES.txt'), (draft) => writeFileSync(draft, thirdPartyNotices(sourceFiles)));
}
