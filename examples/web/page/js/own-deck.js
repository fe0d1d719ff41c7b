// A deck of one's own: its file and pictures, a sheet to start from, and its page to print.

import { h } from "./dom.js";
import { LARGEST_FILE, base64Of, blobOf, download, shrunk } from "./files.js";
import { Failure } from "./rpc.js";
import { t } from "./words.js";

export const ACCEPTED = ".toml,.json,.csv,.tsv,.txt,.xlsx,.ods,image/*";
// For all the pictures together. Every player's device downloads them.
const PICTURE_BYTES = 1.8e6;

const isPicture = ({ name, type }) =>
  type.startsWith("image/") || /\.(png|jpe?g|gif|webp|svg)$/i.test(name);

/**
 * The files chosen so far. Pictures may come with the deck's file, before it or after it.
 * They stay when that file is mended and chosen again, and go when another deck is chosen.
 */
export class Upload {
  #file = null;
  #pictures = new Map();

  /** Resolves to the `deck_file` that they make, or to null while there are only pictures. */
  async add(files) {
    const deck = files.findLast((file) => !isPicture(file));
    if (deck && this.#file && deck.name !== this.#file.name) this.#pictures.clear();
    // Each is read at once, since a browser refuses a file that has changed since it was chosen.
    const count = new Set([...this.#pictures.keys(), ...files.filter(isPicture).map((f) => f.name)])
      .size;
    for (const file of files) {
      const content = isPicture(file) ? await shrunk(file, PICTURE_BYTES / count) : file;
      if (content.size > LARGEST_FILE) throw new Failure("too_large");
      if (isPicture(file)) this.#pictures.set(file.name, content);
      else this.#file = { name: file.name, base64: await base64Of(file) };
    }
    const pictures = [];
    for (const [name, picture] of this.#pictures) {
      const share = PICTURE_BYTES / count;
      const fitted = picture.size > share ? await shrunk(picture, share) : picture;
      pictures.push({ name, base64: await base64Of(fitted) });
    }
    const upload = this.#file && { ...this.#file, pictures };
    if (JSON.stringify(upload).length > 2 * LARGEST_FILE) throw new Failure("too_large");
    return upload;
  }
}

/** How a text file was decoded, so that its author can see whether the accents are right. */
export const encodingNote = ({ name, sample }) =>
  h(
    ".encoding",
    {},
    h("p", {}, t("encoding", name)),
    sample !== "" && h("p", {}, t("accentedLine"), " ", h("samp", { dir: "auto" }, sample)),
  );

export async function downloadSheet(table) {
  const ask = (suffix) => table.call("export", { name: `${t("sheetName")}.${suffix}` });
  const sheet = await ask("xlsx").catch(() => ask("csv")); // Workbooks need the `xlsx` extra.
  download(sheet.name, blobOf(sheet));
}

/** `params` is a promise of the deck and the house rules. */
export async function showPrintPage(table, params) {
  const tab = window.open(); // A browser allows this only during the click.
  try {
    const page = await table.call("export", { name: `${t("sheetName")}.html`, ...(await params) });
    const blob = blobOf(page, "text/html");
    if (tab) tab.location = URL.createObjectURL(blob);
    else download(page.name, blob);
  } catch (error) {
    tab?.close();
    throw error;
  }
}
