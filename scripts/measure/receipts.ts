// Receipts for measuring OCR: seeded, drawn by Chromium, and spoiled as a screenshot, a scan or a photo would be.
import type { Browser } from "@playwright/test";
import { withExifTurn } from "@/test/files";

export const LOOKS = ["PDF", "Screenshot", "Scan", "Photo", "Poor photo"] as const;
export type Look = (typeof LOOKS)[number];
export type Sample = { content: Uint8Array; orderNumber: string; amount: string; words: string[] };

const FONTS = ["sans-serif", "serif", "monospace", "'DejaVu Sans Mono'", "'DejaVu Serif'", "'Liberation Sans Narrow'"];
const GOODS = ["Walnut tray", "Enamel jug", "Picnic rug", "Brass hook", "Wool socks", "Tea caddy", "Garden twine"];
const ORDER_LABELS = ["Order #", "Order no. ", "Order number: ", "ORDER ID: ", "Order ref "];
const TOTAL_LABELS = ["Total", "TOTAL", "Grand total", "Amount paid", "Order total"];

/** Park and Miller's generator, so that a seed always gives the same receipt. */
function randomFrom(seed: number): () => number {
  let state = (seed * 2_654_435_761) % 2_147_483_647;
  return () => {
    state = (state * 16_807) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

function grain(frequency: string, opacity: number): string {
  return `<svg style="position:fixed;inset:0;opacity:${opacity}" width="100%" height="100%"><filter id="f${frequency.length}">
    <feTurbulence baseFrequency="${frequency}" numOctaves="2"/><feColorMatrix type="saturate" values="0"/></filter>
    <rect width="100%" height="100%" filter="url(#f${frequency.length})"/></svg>`;
}

/** The paper on a wooden table under a shadow, lying on its side as a phone's sensor has it. */
function photographed(paper: string, spread: (most: number) => number, poor: boolean): string {
  const [turn, tilt, blur, shadow] = poor ? [12, 22, 0.9, 0.7] : [4, 8, 0.4, 0.4];
  const pose = `rotate(${spread(turn) - 90}deg) rotateX(${spread(tilt)}deg) rotateY(${spread(tilt)}deg) scale(${poor ? 1.1 : 1.5})`;
  return `<body style="margin:0;height:100vh;display:grid;place-items:center;perspective:1400px;background:#6f5236">
    ${grain("0.01 0.12", 0.6)}<div style="transform:${pose};filter:blur(${blur}px);background:#ece8dd;color:${poor ? "#666" : "#222"}">${paper}</div>
    <div style="position:fixed;inset:0;background:linear-gradient(${spread(180)}deg,#0000 30%,rgb(0 0 0/${shadow}))"></div>${grain("0.9", 0.15)}`;
}

export async function drawReceipt(browser: Browser, look: Look, seed: number): Promise<Sample> {
  const random = randomFrom(seed);
  const pick = (options: string[]): string => options[Math.floor(random() * options.length)] ?? "";
  const spread = (most: number): number => (random() * 2 - 1) * most;
  const prices = Array.from({ length: 2 + Math.floor(random() * 4) }, () => 100 + Math.floor(random() * 15_000));
  const subtotal = prices.reduce((sum, price) => sum + price);
  const [orderNumber, sign] = [`${1000 + Math.floor(random() * 900_000)}`, pick(["$", "€", "£"])];
  const decimal = (cents: number): string => (cents / 100).toFixed(2);
  const amount = decimal(subtotal + 495);
  const rows = [
    ["Fernhill Supply Co."],
    [pick(ORDER_LABELS) + orderNumber, "14 March"],
    ...prices.map((price) => [pick(GOODS), sign + decimal(price)]),
    ["Subtotal", sign + decimal(subtotal)],
    ["Delivery", `${sign}4.95`],
    [pick(TOTAL_LABELS), sign + amount],
    ["Keep this receipt for returns"],
  ];
  const row = (cells: string[]): string =>
    `<p style="display:flex;justify-content:space-between;margin:7px 0;${cells[1] === sign + amount ? "font-weight:bold;border-top:1px solid" : ""}">${cells.map((cell) => `<span>${cell}</span>`).join("")}</p>`;
  const paper = `<div style="width:340px;padding:24px;font:${pick(["13", "14", "16"])}px ${pick(FONTS)}">${rows.map(row).join("")}</div>`;

  const isPhoto = look.toLowerCase().includes("photo");
  const viewport = isPhoto ? { width: 1008, height: 756 } : { width: 420, height: 600 };
  const page = await browser.newPage({
    viewport,
    deviceScaleFactor: isPhoto ? 4 : look === "Scan" ? 2 : Number(pick(["1", "2", "3"])),
  });
  const pages: Record<string, string> = {
    Screenshot: `<body style="${pick(["", "background:#16181c;color:#ddd"])}">${paper}`,
    Scan: `<div style="rotate:${spread(2)}deg;filter:blur(0.3px)">${paper}</div>${grain("0.9", 0.2)}`,
  };
  await page.setContent(isPhoto ? photographed(paper, spread, look !== "Photo") : (pages[look] ?? paper));
  const shot = await (look === "PDF"
    ? page.pdf()
    : page.screenshot({ type: look === "Screenshot" ? "png" : "jpeg", timeout: 0 }));
  await page.close();
  return { content: isPhoto ? withExifTurn(shot) : shot, orderNumber, amount, words: rows.flat().join(" ").split(" ") };
}
