import { type ComponentProps, type ReactNode, useId } from "react";

type Props = ComponentProps<"select"> & {
  label: string;
  hint?: string | undefined;
  options: [value: string, text: string][];
};

export function SelectField({ label, hint, options, ...props }: Props): ReactNode {
  const id = useId();
  return (
    <div className="min-w-0 space-y-1">
      <label htmlFor={id} className="block font-medium wrap-anywhere">
        {label}
      </label>
      <select id={id} className="input block truncate" aria-describedby={hint && `${id}-hint`} {...props}>
        {options.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
      {hint && (
        <p id={`${id}-hint`} className="text-xs text-muted">
          {hint}
        </p>
      )}
    </div>
  );
}
