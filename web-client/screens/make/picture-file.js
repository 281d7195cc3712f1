// A picture as the browser holds it: opened from a file, scaled down to send, and shown in part.

import { ApiError } from "../../ui/api.js";
import { h } from "../../ui/dom.js";
import { t } from "../../ui/text.js";

/** Four times an 8K screen. A file states its size before it is decoded. */
const MAX_PIXELS = 130_000_000;

/** What is sent fits the server's limits, and the megabyte that a proxy lets through unasked. */
const SENT_PIXELS = 3_000_000;
const SENT_BYTES = 900_000;
/** A lossless file is sent only if it is this small, so that a slow connection copes. */
const LOSSLESS_BYTES = 300_000;

/** The cache in which sw.js leaves a picture from the system's share sheet. */
const SHARED = "meowdoku shared picture";

/**
 * The picture in a file, or null if the browser sees none there.
 * @param {Blob} file
 * @returns {Promise<HTMLImageElement | null>}
 */
export function openPicture(file) {
  return new Promise((resolve) => {
    const image = new Image();
    /** @param {HTMLImageElement | null} result */
    const settle = (result) => () => {
      URL.revokeObjectURL(image.src);
      resolve(result);
    };
    Object.assign(image, { onload: settle(image), onerror: settle(null) });
    image.src = URL.createObjectURL(file);
  });
}

/**
 * Draws a file's picture no larger than the reader needs.
 * @param {Blob} file
 */
export async function scaledDown(file) {
  const image = await openPicture(file);
  const [width, height] = [image?.naturalWidth, image?.naturalHeight];
  if (!image || !width || !height) throw new ApiError("malformed", t("make.shot.not-a-picture"));
  if (width * height > MAX_PIXELS)
    throw new ApiError("too_large", t("make.shot.too-large", { width, height }));
  const fitting = Math.sqrt(SENT_PIXELS / (width * height));
  // A drawing may have no size of its own, and is sharp at any.
  const scale = file.type === "image/svg+xml" ? fitting / 2 : Math.min(1, fitting);
  return draw(image, [0, 0, width, height], width * scale, height * scale);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @returns {Promise<Blob>}
 */
export async function toFile(canvas) {
  /** @type {(type: string, quality?: number) => Promise<Blob | null>} */
  const encode = (type, quality) => new Promise((done) => canvas.toBlob(done, type, quality));
  const lossless = await encode("image/png");
  if (lossless && lossless.size <= LOSSLESS_BYTES) return lossless;
  for (const quality of [0.9, 0.7, 0.4]) {
    const file = await encode("image/jpeg", quality);
    if (file && file.size <= SENT_BYTES) return file;
  }
  throw new ApiError(
    "too_large",
    t("make.shot.too-large", { width: canvas.width, height: canvas.height }),
  );
}

/**
 * A square view of a part of a picture.
 * @param {HTMLCanvasElement} canvas
 * @param {number[]} frame Its left, top, width and height, as fractions of the picture's.
 * @param {number} side In pixels.
 */
export function cutOut(canvas, frame, side) {
  const part = frame.map((fraction, at) => fraction * (at % 2 ? canvas.height : canvas.width));
  return draw(canvas, part, side, side);
}

/**
 * @param {HTMLImageElement | HTMLCanvasElement} source
 * @param {number[]} part
 * @param {number} width
 * @param {number} height
 */
function draw(source, [left, top, across, down], width, height) {
  const canvas = h("canvas", { width: Math.ceil(width), height: Math.ceil(height) });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.fillStyle = "#fff";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = "high";
  context.scale(canvas.width / across, canvas.height / down);
  context.drawImage(source, -left, -top, source.width, source.height);
  return canvas;
}

/** The picture that was just shared with the game, which can be taken once. */
export async function takeShared() {
  const shared = await globalThis.caches?.match("shared", { cacheName: SHARED });
  const file = await shared?.blob();
  await globalThis.caches?.delete(SHARED);
  return file;
}
