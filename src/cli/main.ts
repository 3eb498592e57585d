import { CommanderError } from 'commander';
import { InputError, messageOf, ModelError } from '../core/errors';
import { causeOf, codeOf } from '../files/system-errors';
import { keepHeapSmall } from '../core/small-heap';
import { EXIT, tell } from './output';
import { createProgram } from './program';

function report(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode && EXIT.wrongUsage;
    return;
  }
  const foreseen = error instanceof InputError || error instanceof ModelError;
  tell(`keyphrases: ${messageOf(error)}${foreseen ? '' : ' (This is a fault in Keyphrases; please report it.)'}`);
  process.exitCode = EXIT.unusableInput;
}

process.stdout.on('error', (error) => {
  // A reader such as `head` closes the pipe once it has enough, which is no failure.
  if (codeOf(error) !== 'EPIPE')
    report(new InputError(`The output cannot be written: ${causeOf(error)}. Send it somewhere else.`));
  process.exit();
});
// The results still count where nobody reads the progress.
process.stderr.on('error', () => {});

keepHeapSmall();
createProgram().parseAsync().catch(report);
