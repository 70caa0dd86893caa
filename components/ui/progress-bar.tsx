import type { ComponentProps, ReactNode } from "react";

export function ProgressBar(props: ComponentProps<"progress">): ReactNode {
  return (
    <progress
      {...props}
      className="block h-1.5 w-full overflow-hidden rounded-full bg-hover [&::-moz-progress-bar]:bg-accent [&::-webkit-progress-bar]:bg-hover [&::-webkit-progress-value]:bg-accent"
    />
  );
}
