// The generated types must refuse these slips. tsc fails if one of them compiles.

import type { KnownEvent, KnownMove } from "./protocol.js";

export function slips(event: KnownEvent, move: KnownMove) {
  // @ts-expect-error: a misspelt kind.
  if (event.kind === "pawn-move") return;
  // @ts-expect-error: a field of another kind.
  if (event.kind === "rolled") return event.path;
  // @ts-expect-error: a misspelt field of a move.
  if (move.kind === "give") return move.fields.too;
  if (event.kind === "pawn-moved") return event.path.map((card) => card.toFixed());
}
