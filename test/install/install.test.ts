import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { describe, expect, it } from 'vitest';
import yauzl from 'yauzl';
import { folderWith, latex, ROOT } from '../cli/run-cli';

// npm hands this project's settings to its scripts, and a user's shell has none of them.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_|^ONNXRUNTIME/.test(name)));
const run = async (cwd: string, program: string, ...args: string[]) =>
  (await promisify(execFile)(program, args, { cwd, env })).stdout.trim();

const USES_THE_API = `import { createSuggester, readManuscript, type Suggestions } from 'keyphrases';
const { keyphrases }: Suggestions = await createSuggester().suggest(readManuscript('paper.tex'), { titles: false });
// @ts-expect-error
keyphrases[0].weight;
console.log(keyphrases[0].text);
`;

describe('installing outside the checkout', () => {
  it.each([
    ['the tarball', (folder: string) => run(ROOT, 'npm', 'pack', '--silent', '--pack-destination', folder)],
    ['a git URL, as last committed', async () => `git+${pathToFileURL(ROOT)}`],
  ])('from %s gives the command and the typed API', async (_name, source) => {
    const folder = folderWith({ 'package.json': '{}', 'paper.tex': latex(), 'use.mts': USES_THE_API });
    await run(folder, 'npm', 'install', await source(folder));
    expect(readdirSync(join(folder, 'node_modules')).filter((name) => name[0] !== '.')).toEqual(['keyphrases']);

    const command = join(folder, 'node_modules', '.bin', 'keyphrases');
    const { keyphrases, titles } = JSON.parse(await run(folder, command, 'suggest', 'paper.tex', '--json'));
    expect(titles).toHaveLength(5);

    await run(folder, join(ROOT, 'node_modules', '.bin', 'tsc'), '--strict', '--module', 'nodenext', 'use.mts');
    expect(await run(folder, process.execPath, 'use.mjs')).toBe(keyphrases[0].text);
    const notices = readFileSync(join(folder, 'node_modules', 'keyphrases', 'dist', 'THIRD-PARTY-NOTICES.txt'), 'utf8');
    for (const name of ['onnxruntime-node', 'protobuf', 'latex-utensils', 'commander', 'T5'])
      expect(notices).toContain(name);
  });
});

describe('npm run package', () => {
  it('holds only the named platform and what the editor runs', async () => {
    const vsix = join(folderWith(), 'out.vsix');
    await run(ROOT, 'npm', 'run', 'package', '--', 'darwin-arm64', '--out', vsix);
    const names: string[] = [];
    for await (const { fileName } of (await yauzl.openPromise(vsix)).eachEntry()) names.push(fileName);
    expect(names.filter((name) => name.startsWith('extension/dist/')).sort()).toEqual(
      [
        'THIRD-PARTY-NOTICES.txt',
        'codicon.ttf',
        'extension.js',
        'language-client.js',
        ...['encodings', 'franc', 'katex', 'latex-utensils', 'tex2typst', 'typst', 'yaml'].map(
          (name) => `libraries/${name}.js`,
        ),
        'onnxruntime/bin/napi-v6/darwin/arm64/libonnxruntime.1.dylib',
        'onnxruntime/bin/napi-v6/darwin/arm64/onnxruntime_binding.node',
        'onnxruntime/dist/index.js',
        'server.js',
        'webview.css',
        'webview.js',
        'worker.js',
      ].map((name) => `extension/dist/${name}`),
    );
    expect(names).toContain('extension/models/manifest.json');
  });

  it('names the platforms that there are', async () => {
    await expect(run(ROOT, 'npm', 'run', 'package', '--', 'darwin-x64')).rejects.toThrow(/no binaries.*linux-x64/);
  });
});
