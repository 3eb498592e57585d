import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { startProgress } from '../../src/cli/progress';

/** What is written for one update every 100 ms. */
function written(inPlace: boolean, updates: number) {
  vi.useFakeTimers({ toFake: ['performance'] });
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  onTestFinished(() => {
    write.mockRestore();
    vi.useRealTimers();
  });
  const progress = startProgress(inPlace);
  for (let done = 1; done <= updates; done++) {
    vi.advanceTimersByTime(100);
    progress.update(String(done));
  }
  progress.finish('all');
  return write.mock.calls.map(([text]) => text);
}

describe('progress', () => {
  it('rewrites one line in a terminal', () => {
    expect(written(true, 5)).toEqual(['\x1b[K2\r', '\x1b[K4\r', '\x1b[Kall\n']);
  });

  it('adds a plain line to a log every ten seconds', () => {
    expect(written(false, 250)).toEqual(['100\n', '200\n', 'all\n']);
  });
});
