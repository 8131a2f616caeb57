// Runs in each worker, and gives its module the calls that `src/worker.rs` declares.
// `loading.js` puts it after the module's bindings, which have `initSync`.

/** @type {{isSession: boolean, files?: Map<string, File>, file?: File, isHidden?: boolean}} */
const state = { isSession: false };
let [hasFailed, isTurnDue, fileOffset] = [false, false, 0];
/** @type {Blob[]} */
const pieces = [];
/** @type {{task: bigint, url: string, works: boolean} | undefined} */
let token;

/** @param {string} url @returns {boolean} */
function exists(url) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

globalThis.lifescope = {
  /** @type {{receive(bytes: Uint8Array): void, work(): boolean, runJob(bytes: Uint8Array): void}} */
  engine: undefined,
  serve: (receive, work, runJob) => (lifescope.engine = { receive, work, runJob }),
  /** @param {Uint8Array} view of the module's memory */
  post(view) {
    const bytes = view.slice();
    postMessage(bytes, [bytes.buffer]);
  },
  /** @param {string} cause */
  fail(cause) {
    if (!hasFailed) postMessage(cause);
    hasFailed = true;
  },
  /**
   * A busy worker gets no messages, and shared memory needs special headers. So it makes a blob's URL,
   * which the page can revoke.
   * @param {bigint} task @returns {boolean}
   */
  isCalledOff(task) {
    if (token?.task === task) return token.works && !exists(token.url);
    if (token) URL.revokeObjectURL(token.url);
    const url = URL.createObjectURL(new Blob());
    postMessage({ token: (token = { task, url, works: exists(url) }) });
    return false;
  },
  /** @param {string} path @returns {number} */
  openFile(path) {
    [state.file, fileOffset] = [state.files.get(path), 0];
    return state.file?.size ?? 0;
  },
  /** @param {Uint8Array} into @returns {number} */
  readFile(into) {
    const bytes = new FileReaderSync().readAsArrayBuffer(state.file.slice(fileOffset, fileOffset + into.length));
    into.set(new Uint8Array(bytes));
    fileOffset += bytes.byteLength;
    return bytes.byteLength;
  },
  addToDownload: (/** @type {Uint8Array} */ view) => pieces.push(new Blob([view])),
  finishDownload: (/** @type {string} */ name) => postMessage(new File(pieces, name, { type: "application/octet-stream" })),
};

/** A panic has named its cause already. Any other trap is a lack of memory. @param {() => void} work */
function guarded(work) {
  try {
    if (!hasFailed) work();
  } catch (error) {
    lifescope.fail(error.message.includes("unreachable") ? "out of memory" : error.message);
  }
}

// Unlike a timer, a message to oneself lets other mail in without any delay.
const turns = new MessageChannel();

function askForTurn() {
  if (!isTurnDue) turns.port2.postMessage(null);
  isTurnDue = true;
}

turns.port1.onmessage = () => {
  isTurnDue = false;
  guarded(() => lifescope.engine.work() && !state.isHidden && askForTurn());
};

onmessage = ({ data }) =>
  guarded(() => {
    if (data.module) initSync({ module: data.module });
    if (!(data instanceof Uint8Array)) Object.assign(state, data);
    else if (state.isSession) lifescope.engine.receive(data);
    else lifescope.engine.runJob(data);
    if (state.isSession) askForTurn();
  });
