// Chats show a PNG and not an SVG, so the browser redraws the standings' picture as one.

import { first } from "./dom.js";

/** The PNG has this many pixels for each of the drawing's, to stay sharp on a phone. */
const SCALE = 2;

export async function offerPng() {
  const picture = first("img[data-picture]", HTMLImageElement);
  const link = first("a[data-save-picture]", HTMLAnchorElement);
  if (!picture || !link) return;
  await picture.decode();
  const canvas = document.createElement("canvas");
  canvas.width = SCALE * picture.naturalWidth;
  canvas.height = SCALE * picture.naturalHeight;
  canvas.getContext("2d")?.drawImage(picture, 0, 0, canvas.width, canvas.height);
  picture.src = link.href = canvas.toDataURL("image/png");
  link.download = link.download.replace(/svg$/, "png");
}
