import { setTimeout as sleep } from 'node:timers/promises';
import { beforeEach } from 'vitest';

// Vitest fails the run where a file's synchronous tests keep it from reading its own messages for a minute.
beforeEach(() => sleep(0));
