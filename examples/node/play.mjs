// Plays a whole game against a bot, through `nathan serve --stdio`. It knows no rule.
//
//   node examples/node/play.mjs [language] [seed]
//
// A seed repeats a game's output. Give none where people play, since it tells every card.
// NATHAN names the command, if it is not on the PATH. `npm test` checks this file against types
// that are generated from the protocol's schema.

/** @import { NewParams, PlayParams, Scene } from "./protocol.js" */

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const [language = "en", seed] = process.argv.slice(2);
const command = process.env.NATHAN ?? "nathan";

const server = spawn(command, ["serve", "--stdio"], { stdio: ["pipe", "pipe", "inherit"] });
server.on("error", (error) => {
  console.error(`Cannot start ${command}: ${error.message}. Put it on the PATH, or set NATHAN.`);
  process.exit(1);
});
const replies = createInterface({ input: server.stdout })[Symbol.asyncIterator]();

let id = 0;
/**
 * @param {"new" | "play"} method
 * @param {NewParams | PlayParams} params
 * @returns {Promise<Scene>}
 */
async function call(method, params) {
  const request = { jsonrpc: "2.0", id: ++id, method, params: { language, ...params } };
  server.stdin.write(`${JSON.stringify(request)}\n`);
  const line = await replies.next();
  if (line.done) throw new Error("the server has stopped");
  const { result, error } = JSON.parse(line.value);
  if (error) throw new Error(error.message);
  return result;
}

// A deck's text may hold anything, a terminal's escapes included.
const say = (/** @type {string} */ text) => console.log(text.replace(/\p{Cc}/gu, " "));

try {
  let scene = await call("new", {
    revision: 0,
    players: [{ name: "Node" }, { bot: "greedy" }],
    seed: seed === undefined ? null : Number(seed),
    seat: 0,
  });
  while (!scene.view.is_over) {
    const move = scene.moves[0].notation;
    scene = await call("play", { revision: scene.revision, seat: 0, move });
    for (const event of scene.events) {
      if (event.sentence) say(event.sentence);
      if (event.story) say(`    ${event.story}`);
    }
  }
} finally {
  server.stdin.end();
}
