// Runs a Table off the page's thread. The first message sets it up; the others are requests.

let table;
/** The table's `decks`, and the key of the one that the page has. */
let decks, deckKey;
/** What the page must keep of the latest change. */
let toKeep = {};

function store(snapshot) {
  const key = JSON.parse(snapshot).deck;
  toKeep = { snapshot };
  if (key === deckKey) return;
  if (deckKey) decks.delete(deckKey);
  deckKey = key;
  toKeep.deck = { key, text: decks.get(key) };
}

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

async function openTable({ wheels, snapshot, deck }) {
  watchDownloads();
  const downloads = Promise.all(
    wheels.map(async (name) => (await fetch(`../wheels/${name}`)).arrayBuffer()),
  );
  downloads.catch(() => {}); // It is reported above, and thrown again below.
  const { loadPyodide } = await import("../pyodide/pyodide.mjs");
  const python = await loadPyodide();
  for (const wheel of await downloads) python.unpackArchive(wheel, "wheel");
  const { Table } = python.pyimport("nathan_rules.table");
  decks = python.toPy(deck ? { [deck.key]: deck.text } : {});
  deckKey = deck?.key;
  try {
    return Table.callKwargs({ snapshot: snapshot ?? undefined, store, decks });
  } catch (error) {
    // The kept game stays in storage until a new one starts.
    const { code } = python.pyimport("sys").last_value;
    postMessage({ problem: { code, message: error.message.trim().split("\n").at(-1) } });
    return Table.callKwargs({ store, decks });
  }
}

onmessage = async ({ data }) => {
  if (!table) return void (table = openTable(data)).catch(() => {}); // Each request reports it.
  try {
    const reply = (await table).handle.callKwargs(data, { caller: "host" });
    postMessage({ reply, ...toKeep });
    toKeep = {};
  } catch (error) {
    postMessage({ crash: String(error) });
  }
};
