import { ConfigurationFiles, type IMagickImage, initializeImageMagick, MagickFormat } from "@imagemagick/magick-wasm";
import { PREVIEW_SIDE } from "../limits";
import { packageFile } from "./package-file";

/** ImageMagick also reads scripts and vector formats. These are all that it may touch. */
const POLICY = `<policymap>
  <policy domain="delegate" rights="none" pattern="*"/>
  <policy domain="coder" rights="none" pattern="*"/>
  <policy domain="coder" rights="read|write" pattern="{PNG,JPEG,GIF,WEBP,TIFF,BMP,HEIC,AVIF,RGBA,GRAY}"/>
</policymap>`;

let loaded: Promise<void> | undefined;

export function loadMagick(): Promise<void> {
  const files = ConfigurationFiles.default;
  files.policy.data = POLICY;
  loaded ??= initializeImageMagick(packageFile("@imagemagick/magick-wasm/magick.wasm"), files);
  return loaded;
}

export function encode(image: IMagickImage, format: MagickFormat): Uint8Array {
  // The bytes lie in the module's memory, and are freed when the callback returns.
  return image.write(format, (bytes) => bytes.slice());
}

/** Without metadata, such as where a photo was taken. */
export function previewOf(image: IMagickImage): Uint8Array {
  return image.clone((small) => {
    if (Math.max(small.width, small.height) > PREVIEW_SIDE) small.thumbnail(PREVIEW_SIDE, PREVIEW_SIDE);
    small.strip();
    small.quality = 80;
    return encode(small, MagickFormat.Jpeg);
  });
}
