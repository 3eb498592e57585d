import type { Storage } from '../../src/extension/dismissals';

export function memoryStorage(values: Record<string, unknown> = {}): Storage {
  return {
    get: <T>(key: string) => values[key] as T,
    update: async (key, value) => void (values[key] = value),
  };
}
