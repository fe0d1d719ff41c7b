// Runs a Table off the page's thread. The first message sets it up; the others are requests.

let table;
let stored;

/** Counts what is downloaded, and reports a failure, after which Pyodide would wait for ever. */
function watchDownloads() {
  const plainFetch = fetch;
  let received = 0;
  self.fetch = async (...request) => {
    try {
      const response = await plainFetch(...request);
      if (!response.ok) throw new Error(`${response.status} for ${response.url}`);
      const [reader, chunks] = [response.body.getReader(), []];
      for (let part = await reader.read(); !part.done; part = await reader.read()) {
        chunks.push(part.value);
        postMessage({ received: (received += part.value.length) });
      }
      return new Response(new Blob(chunks), { headers: response.headers });
    } catch (error) {
      postMessage({ crash: String(error) });
      throw error;
    }
  };
}

async function openTable({ wheels, snapshot }) {
  watchDownloads();
  const downloads = Promise.all(
    wheels.map(async (name) => (await fetch(`../wheels/${name}`)).arrayBuffer()),
  );
  downloads.catch(() => {}); // It is reported above, and thrown again below.
  const { loadPyodide } = await import("../pyodide/pyodide.mjs");
  const python = await loadPyodide();
  for (const wheel of await downloads) python.unpackArchive(wheel, "wheel");
  const { Table } = python.pyimport("nathan_rules.table");
  const store = (text) => void (stored = text);
  try {
    return Table.callKwargs({ snapshot: snapshot ?? undefined, store });
  } catch (error) {
    // The kept game stays in storage until a new one starts.
    const { code } = python.pyimport("sys").last_value;
    postMessage({ problem: { code, message: error.message.trim().split("\n").at(-1) } });
    return Table.callKwargs({ store });
  }
}

onmessage = async ({ data }) => {
  if (!table) return void (table = openTable(data)).catch(() => {}); // Each request reports it.
  try {
    const reply = (await table).handle.callKwargs(data, { caller: "host" });
    postMessage({ reply, snapshot: stored });
    stored = undefined;
  } catch (error) {
    postMessage({ crash: String(error) });
  }
};
