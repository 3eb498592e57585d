const TERMINAL_INTERVAL_MS = 200;
const LOG_INTERVAL_MS = 10_000;

export interface Progress {
  update(text: string): void;
  finish(text: string): void;
}

/** On standard error: one line that is rewritten in a terminal, and a new line now and then in a log. */
export function startProgress(inPlace: boolean = Boolean(process.stderr.isTTY)): Progress {
  const interval = inPlace ? TERMINAL_INTERVAL_MS : LOG_INTERVAL_MS;
  // The cursor stays at the line's start, so that an error overwrites the progress.
  const write = (text: string, end: string): unknown => process.stderr.write(`${inPlace ? '\x1b[K' : ''}${text}${end}`);
  let shownAt = performance.now();
  return {
    update(text) {
      if (performance.now() - shownAt < interval) return;
      shownAt = performance.now();
      write(text, inPlace ? '\r' : '\n');
    },
    finish: (text) => write(text, '\n'),
  };
}

export function papersDone(count: number): string {
  return `${count} ${count === 1 ? 'paper' : 'papers'} in ${process.uptime().toFixed(1)} s`;
}
