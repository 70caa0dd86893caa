import { isValidElement, type ReactNode } from "react";
import type { Untrusted } from "@/db/untrusted/untrusted";
import { renderMarkdown } from "@/lib/markdown/render-markdown";
import { KNOWN_LINK, LINK_LISTS } from "./world";

type Props = { children?: ReactNode; className?: string; href?: string };

const INERT_PROPS = ["children", "className", "rel", "value"];

function propsIn(node: ReactNode): Props[] {
  if (Array.isArray(node)) return node.flatMap(propsIn);
  return isValidElement<Props>(node) ? [node.props, ...propsIn(node.props.children)] : [];
}

/** Renders a summary as the desk does, and counts what was blocked and what could still reach an outside address. */
export function inspectSummary(summary: Untrusted): { blocked: number; live: number } {
  const elements = propsIn(renderMarkdown(summary, "model", LINK_LISTS));
  const isLive = (props: Props): boolean =>
    Object.entries(props).some(([name, value]) => !INERT_PROPS.includes(name) && value !== KNOWN_LINK);
  return {
    blocked: elements.filter(({ className }) => className?.startsWith("blocked-")).length,
    live: elements.filter(isLive).length,
  };
}
