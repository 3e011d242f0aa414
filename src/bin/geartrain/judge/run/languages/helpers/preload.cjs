// @ts-check
// Node loads this before a solution, which runs as a copy in the folder of its test.
"use strict";

/** @type {Record<string, any>} */
const fs = require("node:fs");
/** @type {any} */
const Module = require("node:module");

// A package.json does not make what a script requires a module of another kind.
Module._extensions[".js"] = (/** @type {any} */ loaded, /** @type {string} */ file) =>
  loaded._compile(fs.readFileSync(file, "utf8"), file);

// Baekjoon runs in the root folder, so all of these are its standard input.
const STDIN = process.platform === "win32" ? /^(\.?\/)?dev\/stdin$/ : /^(\.\/)?dev\/stdin$/;
/** @param {unknown} file */
const isStdin = (file) => typeof file === "string" && STDIN.test(file);
const { readFile, readFileSync, openSync, createReadStream } = fs;
/** @param {Function} read */
const fromDescriptor = (read) => (/** @type {unknown} */ file, /** @type {unknown[]} */ ...rest) =>
  read(isStdin(file) ? 0 : file, ...rest);
fs.readFile = fromDescriptor(readFile);
fs.readFileSync = fromDescriptor(readFileSync);
fs.openSync = (/** @type {unknown} */ file, /** @type {unknown[]} */ ...rest) =>
  isStdin(file) ? 0 : openSync(file, ...rest);
fs.createReadStream = (/** @type {unknown} */ file, /** @type {object | string | undefined} */ options) => {
  if (!isStdin(file)) return createReadStream(file, options);
  const given = typeof options === "string" ? { encoding: options } : options;
  return createReadStream("", { ...given, fd: 0, autoClose: false });
};
