// The little that Pyodide needs of a JavaScript shell, for a bare V8. See bytecode.py.

const files = {};
const unavailable = () => {
  throw new Error("There is no file system here.");
};

Object.assign(globalThis, {
  read: unavailable,
  load: unavailable,
  readbuffer: (path) => files[path.split("/").pop()].buffer,
  performance: { now: Date.now },
  // Pyodide asks a shell command for random bytes. A compiler needs none.
  os: { system: (_, [, command]) => new Uint8Array(Number(command.match(/-c(\d+)/)[1])).toBase64() },
  TextDecoder: class {
    decode(bytes = []) {
      return decodeURIComponent(escape(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")));
    }
  },
  TextEncoder: class {
    encode(text) {
      return Uint8Array.from(unescape(encodeURIComponent(text)), (letter) => letter.charCodeAt(0));
    }
  },
});

let python;

function addFile(name, base64) {
  files[name] = Uint8Array.fromBase64(base64);
  return files[name].length;
}

async function start(lock) {
  python = await loadPyodide({
    env: { PYTHONNODEBUGRANGES: "1" }, // Tracebacks keep their lines; columns would add a fifth to the size.
    indexURL: "/",
    packageBaseUrl: "/",
    lockFileContents: lock,
    createPyodideModule: _createPyodideModule,
  });
}

function run(script, base64) {
  python.FS.writeFile("/in.zip", Uint8Array.fromBase64(base64));
  python.runPython(script);
  return python.FS.readFile("/out").toBase64();
}
