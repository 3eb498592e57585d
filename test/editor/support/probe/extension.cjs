// Runs the tests' functions in the extension host, to arrange a scene and to read what no pixel shows.
const { connect } = require('node:net');
const { createInterface } = require('node:readline');
const vscode = require('vscode');

exports.activate = () => {
  const socket = connect(process.env.PROBE_SOCKET).on('error', () => {});
  createInterface({ input: socket }).on('line', async (line) => {
    const { id, source, argument } = JSON.parse(line);
    const answer = (fields) => socket.write(`${JSON.stringify({ id, ...fields })}\n`);
    try {
      // tsx wraps named functions in `__name`.
      const run = new Function('__name', `return ${source}`)((named) => named);
      answer({ result: await run(vscode, argument, require) });
    } catch (error) {
      answer({ error: String(error) });
    }
  });
};
