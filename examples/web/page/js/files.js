// Files to and from the player's device.

import { h } from "./dom.js";

const [LONGEST_SIDE, SHORTEST_SIDE] = [640, 64];

/** Beyond this the server hangs up, and could not say why. */
export const LARGEST_FILE = 20e6;

export function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

export const blobOf = ({ base64 }, type) =>
  new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], { type });

export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A photo as a JPEG of about `size` bytes at most, upright and without the camera's data. */
export async function shrunk(file, size) {
  // What this browser cannot draw goes as it is, and the table says what it makes of it.
  const photo = await createImageBitmap(file).catch(() => null);
  if (!photo) return file;
  for (let side = LONGEST_SIDE; ; side *= 0.8) {
    const scale = Math.min(1, side / Math.max(photo.width, photo.height));
    const [width, height] = [photo.width, photo.height].map((length) => Math.ceil(length * scale));
    const canvas = h("canvas", { width, height });
    const pen = Object.assign(canvas.getContext("2d"), {
      fillStyle: "#fff",
      imageSmoothingQuality: "high",
    });
    pen.fillRect(0, 0, width, height);
    pen.drawImage(photo, 0, 0, width, height);
    const blob = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.8));
    if (blob.size <= size || side < SHORTEST_SIDE) {
      photo.close();
      return blob;
    }
  }
}
