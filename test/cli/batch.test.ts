import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { describe, expect, it, onTestFinished } from 'vitest';
import { jsonLines } from '../../src/cli/corpus/json-lines';
import { ABSTRACT, CLI, expectRefusal, fromJsonLines, runCli, TITLE, toJsonLines } from './run-cli';

const paper = { id: 'a', title: TITLE, abstract: ABSTRACT, known: ['flood forecasting'] };
const answers = (task: string, ...rows: unknown[]) =>
  fromJsonLines(runCli(['batch', task], { input: toJsonLines(rows) }).stdout);
const texts = (items: { text: string }[]) => items.map(({ text }) => text.toLowerCase());

function startBatch() {
  const child = spawn(process.execPath, [CLI, 'batch', 'completion', '--model', 'textrank']);
  onTestFinished(() => void child.kill());
  child.stdin.on('error', () => {});
  return child;
}

describe('batch', () => {
  it('leaves out known phrases for completion, and extends the ranking of an empty list for generation', () => {
    const [withKnown, withNone] = answers('completion', paper, { ...paper, known: [] });
    const [generated] = answers('generation', paper);
    expect(texts(withKnown.keyphrases)).not.toContain('flood forecasting');
    expect(texts(generated.keyphrases).slice(0, 10)).toEqual(texts(withNone.keyphrases).slice(0, 10));
    expect(generated.keyphrases.length).toBeLessThanOrEqual(200);
    expect(generated.keyphrases.filter(({ present }) => !present).length).toBeGreaterThanOrEqual(50);
  });

  it('writes titles from the abstract alone', () => {
    const [given, bare] = answers('title', paper, { id: 'a', abstract: ABSTRACT });
    expect(given.titles).toHaveLength(5);
    expect(given).toEqual(bare);
  });

  it('answers each bad line with an error, in its place, and then exits 1', () => {
    const input = Buffer.concat([
      Buffer.from('{"id": "cut", \n\n[1]\n'),
      Buffer.from('{"id": "caf\xe9"}\n', 'latin1'),
      Buffer.from('{"id": 9007199254740993, "abstract": ""}\n'),
      Buffer.from(toJsonLines([{ id: 5 }, { ...paper, known: 'floods' }, { id: 0, abstract: '', title: null }, paper])),
    ]);
    const { stdout, stderr, status } = runCli(['batch', 'completion'], { input });
    expect(fromJsonLines(stdout)).toEqual([
      { id: null, error: expect.stringMatching(/^Line 1: .*not JSON/) },
      { id: null, error: expect.stringMatching(/^Line 3: .*not an object/) },
      { id: null, error: expect.stringMatching(/^Line 4: .*not UTF-8/) },
      { id: null, error: expect.stringMatching(/^Line 5: "id" is a number too large/) },
      { id: 5, error: expect.stringMatching(/"abstract" is missing/) },
      { id: 'a', error: expect.stringMatching(/"known".*list of strings/) },
      { id: 0, keyphrases: expect.any(Array), titles: [] },
      { id: 'a', keyphrases: expect.any(Array), titles: [] },
    ]);
    expect(stderr).toMatch(/8 papers in .* 6 failed/);
    expect(status).toBe(1);
  });

  it('stops at once where the models are missing', () => {
    const input = toJsonLines([paper, paper]);
    expectRefusal(runCli(['batch', 'completion', '--models-folder', 'no-models'], { input }), 1, /no-models/);
  });

  it('answers a line while the input is still open', async () => {
    const child = startBatch();
    child.stdin.write(toJsonLines([paper]));
    const [reply] = await once(child.stdout, 'data');
    expect(JSON.parse(reply).id).toBe('a');
  });

  it('ends quietly when its reader leaves', async () => {
    const child = startBatch();
    child.stdin.end(toJsonLines(Array(2000).fill(paper)));
    child.stdout.once('data', () => child.stdout.destroy());
    const [errors, [status]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
    expect({ errors, status }).toEqual({ errors: '', status: 0 });
  });
});

describe('jsonLines', () => {
  async function linesOf(chunks: Uint8Array[]) {
    const lines = [];
    for await (const arrived of jsonLines(
      (async function* () {
        yield* chunks;
      })(),
    ))
      lines.push(...arrived);
    return lines;
  }

  it('reads the same rows wherever the input is cut', async () => {
    const bytes = Buffer.from('\uFEFF{"a": "é\u2028🌊"}\r\n \r\n{"a": 2}');
    for (let cut = 0; cut <= bytes.length; cut++) {
      expect(await linesOf([bytes.subarray(0, cut), bytes.subarray(cut)])).toEqual([
        { number: 1, row: { a: 'é\u2028🌊' } },
        { number: 3, row: { a: 2 } },
      ]);
    }
  });

  it('refuses a line past the limit and goes on', async () => {
    const lines = await linesOf([...Array(21).fill(Buffer.alloc(2 ** 20, 'x')), Buffer.from('\n{}')]);
    expect(lines).toMatchObject([{ error: { message: expect.stringContaining('20 MB') } }, { number: 2, row: {} }]);
  });
});
