// What this browser remembers between visits. Storage may be full or forbidden.

export function recall(key, otherwise = null, storage = "localStorage") {
  try {
    return JSON.parse(window[storage].getItem(`nathan.${key}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** Returns whether it was stored. Null forgets. */
export function remember(key, value, storage = "localStorage") {
  try {
    if (value === null) window[storage].removeItem(`nathan.${key}`);
    else window[storage].setItem(`nathan.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** A key for this copy of the page alone, which takes over what was kept under the bare key. */
export function keyOfThisCopy(bare) {
  const key = `${bare} ${new URL(".", location).pathname}`;
  const older = recall(bare);
  if (older !== null && recall(key) === null) {
    remember(bare, null); // There may be no room for two.
    if (!remember(key, older)) return remember(bare, older) ? bare : key;
  }
  return key;
}
