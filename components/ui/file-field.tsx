"use client";

import type { ChangeEvent, ReactNode } from "react";
import { Field } from "./field";

type Props = { label: string; hint: string; accept: string; maxBytes: number };

/** Says that a file is too large before it is uploaded. The server checks again. */
export function FileField({ maxBytes, ...props }: Props): ReactNode {
  function check({ target }: ChangeEvent<HTMLInputElement>): void {
    const tooLarge = (target.files?.[0]?.size ?? 0) > maxBytes;
    target.setCustomValidity(tooLarge ? `This file is larger than ${maxBytes / 2 ** 20} MB.` : "");
    target.reportValidity();
  }
  return <Field type="file" name="file" required onChange={check} {...props} />;
}
