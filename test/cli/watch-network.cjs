// Preloaded into a process: refuses each way out of it, so that even a failing test sends nothing, and reports at exit.
const dgram = require('node:dgram');
const dns = require('node:dns');
const fs = require('node:fs');
const net = require('node:net');
const { basename } = require('node:path');

const refused = [];
const loaded = [];

function refuse(what) {
  refused.push(what);
  throw new Error(`Refused: ${what}`);
}

net.Socket.prototype.connect = () => refuse('connect');
dgram.Socket.prototype.send = () => refuse('send');
const { lookup } = dns;
dns.lookup = (name, ...rest) => (net.isIP(name) ? lookup(name, ...rest) : refuse('lookup'));

const { dlopen } = process;
process.dlopen = (addon, path, ...rest) => {
  if (process.env.ORT_DISABLE_TELEMETRY !== '1') refuse('telemetry');
  loaded.push(basename(path));
  return dlopen(addon, path, ...rest);
};

/** Native code passes none of the hooks above, but Linux lists its sockets. */
function openSockets() {
  const folder = '/proc/self/fd';
  if (!fs.existsSync(folder)) return 0;
  return fs.readdirSync(folder).filter((fd) => fs.statSync(`${folder}/${fd}`, { throwIfNoEntry: false })?.isSocket())
    .length;
}

const socketsAtStart = openSockets();
process.on('exit', () => {
  fs.writeSync(2, `${JSON.stringify({ refused, loaded, newSockets: openSockets() - socketsAtStart })}\n`);
});
