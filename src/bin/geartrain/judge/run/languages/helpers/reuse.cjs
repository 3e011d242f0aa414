// @ts-check
// Runs a solution once for each byte from its link, and answers with its exit code. A new context
// gives each test new globals. A test is over when the event loop has nothing left to do.
"use strict";

const { Console } = require("node:console");
const { EventEmitter } = require("node:events");
const fs = require("node:fs");
const { createRequire } = require("node:module");
const net = require("node:net");
const path = require("node:path");
const { Writable } = require("node:stream");
const vm = require("node:vm");

const file = path.resolve(process.argv[2]);
// The link is two pipes, or else a port.
const [heard, said] = process.argv[3].split(",").map(Number);
const link = said ? new net.Socket({ fd: heard, writable: false }) : net.connect(heard, "127.0.0.1");
const say = (/** @type {string | number} */ what) => {
  const bytes = typeof what === "string" ? Buffer.from(what) : Buffer.of(what);
  return said ? fs.writeSync(said, bytes) : link.write(bytes);
};
say(`${process.env.GEARTRAIN_SECRET ?? ""}\0`);
delete process.env.GEARTRAIN_SECRET;
const EXIT = Symbol("process.exit");

/** @param {number} descriptor */
function writer(descriptor) {
  const write = (/** @type {Buffer} */ bytes, /** @type {unknown} */ _, /** @type {() => void} */ done) => {
    fs.writeSync(descriptor, bytes);
    done();
  };
  return Object.assign(new Writable({ write }), { fd: descriptor });
}

/** The `process` that one test sees. */
class TestProcess extends EventEmitter {
  stdout = writer(1);
  stderr = writer(2);
  argv = [process.argv[0], file];
  env = { ...process.env };
  /** @type {number | undefined} */
  exitCode;
  /** The exit code and the length of the output, once it has exited. @type {number[] | undefined} */
  ended;
  /** @type {Set<NodeJS.Timeout>} */
  timers = new Set();
  /** @type {fs.ReadStream | undefined} */
  #stdin;

  constructor() {
    super();
    const { platform, version, versions, pid, cwd, nextTick, hrtime, uptime, memoryUsage } = process;
    Object.assign(this, { platform, version, versions, pid, cwd, nextTick, hrtime, uptime, memoryUsage });
    this.exit = this.exit.bind(this);
  }

  get stdin() {
    return (this.#stdin ??= fs.createReadStream("", { fd: 0, autoClose: false }));
  }

  /** @param {number} [code] */
  exit(code) {
    this.end(code);
    throw EXIT;
  }

  /** The solution may catch what `exit` throws and print on, so the output is cut back to here.
   * @param {number} [code] */
  end(code) {
    if (this.ended) return;
    this.exitCode = code ?? this.exitCode;
    const listeners = this.listeners("exit");
    this.removeAllListeners("exit");
    listeners.forEach((listener) => listener(this.exitCode ?? 0));
    // What any other code means depends on the version of node, so only a new process can tell.
    if (!Number.isInteger(this.exitCode ?? 0)) process.exit(1);
    this.ended ??= [this.exitCode ?? 0, fs.fstatSync(1).size];
    this.timers.forEach(clearTimeout);
  }
}

let test = new TestProcess();

/** @type {{ text: string, script: vm.Script } | undefined} */
let lastCompiled;

/** The search for a fix writes another edit over the file before each test. */
function compiled() {
  const text = fs.readFileSync(file, "utf8").replace(/^\uFEFF?#!/, "//");
  if (lastCompiled?.text !== text) {
    const wrapped = `(function (exports, require, module, __filename, __dirname) {${text}\n})`;
    lastCompiled = { text, script: new vm.Script(wrapped, { filename: file }) };
  }
  return lastCompiled.script;
}

function start() {
  const own = (test = new TestProcess());
  const timer = (/** @type {Function} */ set) => (/** @type {unknown[]} */ ...given) => {
    const made = set(...given);
    own.timers.add(made);
    return made;
  };
  const globals = {
    process: own,
    console: new Console(own.stdout, own.stderr),
    setTimeout: timer(setTimeout),
    setInterval: timer(setInterval),
  };
  Object.assign(globals, { clearTimeout, clearInterval, setImmediate, clearImmediate, queueMicrotask });
  Object.assign(globals, { Buffer, TextDecoder, TextEncoder, performance, URL });
  if ("structuredClone" in globalThis) Object.assign(globals, { structuredClone });
  const context = vm.createContext(globals);
  context.global = vm.runInContext("globalThis", context);

  const loaded = { exports: {} };
  const plain = createRequire(file);
  const load = (/** @type {string} */ name) => {
    const bare = name.replace(/^node:/, "");
    if (bare === "process" || bare === "console") return globals[bare];
    // A module of its own would live outside the context, so this is no place for the solution.
    if (plain.resolve(name) !== name) process.exit(1);
    return plain(name);
  };
  link.unref();
  const main = compiled().runInContext(context);
  main.call(loaded.exports, loaded.exports, Object.assign(load, { main: loaded }), loaded, file, path.dirname(file));
}

/** @param {unknown} error */
function crash(error) {
  if (error === EXIT || test.ended) return;
  // A handler of the solution's own would change what happens next.
  if (test.listenerCount("uncaughtException") + test.listenerCount("unhandledRejection") > 0) process.exit(1);
  console.error(error);
  test.end(1);
}

link.on("data", () => setImmediate(start));
link.on("end", () => process.exit());
process.on("uncaughtException", crash).on("unhandledRejection", crash);
process.on("beforeExit", () => {
  if (test.listenerCount("beforeExit") > 0) process.exit(1);
  try {
    test.end();
  } catch (error) {
    crash(error);
  }
  const [code, length] = test.ended ?? [1, 0];
  fs.ftruncateSync(1, length);
  link.ref();
  say(code & 255);
});
