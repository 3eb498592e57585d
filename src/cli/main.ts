import { Command } from 'commander';
import { messageOf } from '../core/errors';
import { tell } from './output';

const program = new Command('keyphrases').option('--encoding <name>');
const edit = () => import('./commands/edit');
program.command('read <file>').action(async (f) => (await edit()).read(f, program.opts()));
program.command('add <file> <phrase...>').action(async (f, p) => (await edit()).add(f, p, program.opts()));
program.command('remove <file> <phrase...>').action(async (f, p) => (await edit()).remove(f, p, program.opts()));
program.command('set-title <file> <title>').action(async (f, t) => (await edit()).setTitle(f, t, program.opts()));
program.parseAsync().catch((error) => {
  tell(messageOf(error));
  process.exitCode = 1;
});
