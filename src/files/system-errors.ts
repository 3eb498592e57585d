import { getSystemErrorMap } from 'node:util';
import { messageOf } from '../core/errors';

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** The system's own words, such as "permission denied", without the call and path that Node.js adds. */
export function causeOf(error: unknown): string {
  const errno = (error as NodeJS.ErrnoException | undefined)?.errno;
  return (errno !== undefined && getSystemErrorMap().get(errno)?.[1]) || messageOf(error);
}
