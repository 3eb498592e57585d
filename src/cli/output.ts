import { isAbsolute, relative } from 'node:path';

export const EXIT = { unusableInput: 1, wrongUsage: 2 } as const;

export function print(line: string): void {
  process.stdout.write(`${line}\n`);
}

/** Notices, progress and errors go to standard error, one line each. */
export function tell(message: string): void {
  process.stderr.write(`${message.trim().replace(/\s*[\r\n]\s*/g, ' ')}\n`);
}

/** Relative to the working folder, where the file lies in it. */
export function shownPath(path: string): string {
  const near = relative('.', path);
  return near.startsWith('..') || isAbsolute(near) ? path : near;
}
