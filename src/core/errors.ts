/** Input that cannot be used. The message is one line for the author: the cause, then the remedy. */
export class InputError extends Error {
  override readonly name: string = 'InputError';
}

/** A model or device that cannot be used. The message is one line: the cause, then the remedy. */
export class ModelError extends Error {
  override readonly name: string = 'ModelError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
