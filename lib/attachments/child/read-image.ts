import {
  AlphaAction,
  ColorSpace,
  type IMagickImage,
  MagickColors,
  MagickError,
  type MagickFormat,
  MagickImage,
  MagickImageCollection,
  MagickReadSettings,
} from "@imagemagick/magick-wasm";
import type { FileType } from "@/db/schema/attachments";
import { MAX_PIXELS, MIN_OCR_PIXELS } from "../limits";
import type { ParsedFile } from "../parsed-file";
import { loadMagick, previewOf } from "./magick";
import { OCR_PIXELS, recognize } from "./recognize";

/** The first frame, upright and on white, or why it cannot be had. `more` means that there are further frames. */
function decode(type: FileType, content: Uint8Array): { image: IMagickImage; more: boolean } | "too_large" {
  const format = type.toUpperCase() as MagickFormat;
  const frames = MagickImageCollection.create();
  frames.ping(content, new MagickReadSettings({ format, frameIndex: 0, frameCount: 2 }));
  const { width = 0, height = 0 } = frames[0] ?? {};
  if (width * height > MAX_PIXELS) return "too_large";

  const settings = new MagickReadSettings({ format, frameIndex: 0, frameCount: 1 });
  // A JPEG can be scaled while it is decoded, which saves most of the time and memory.
  const scale = Math.sqrt(OCR_PIXELS / (width * height));
  if (scale < 1) settings.setDefine("jpeg:size", `${Math.ceil(width * scale)}x${Math.ceil(height * scale)}`);
  const image = MagickImage.create(content, settings);
  image.autoOrient();
  if (image.colorSpace === ColorSpace.CMYK) image.colorSpace = ColorSpace.sRGB;
  image.backgroundColor = MagickColors.White;
  image.alpha(AlphaAction.Remove);
  return { image, more: frames.length > 1 };
}

export async function readImage(type: FileType, content: Uint8Array): Promise<ParsedFile> {
  await loadMagick();
  let decoded: ReturnType<typeof decode>;
  try {
    decoded = decode(type, content);
  } catch (error) {
    if (error instanceof MagickError) return { outcome: "damaged" };
    throw error;
  }
  if (decoded === "too_large") return { outcome: decoded };
  const { image, more } = decoded;
  try {
    const preview = previewOf(image);
    if (image.width * image.height < MIN_OCR_PIXELS) return { outcome: "small", preview };
    return { outcome: "ocr", text: await recognize(image), cut: more, preview };
  } finally {
    image.dispose();
  }
}
