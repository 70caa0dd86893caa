import { type ComponentProps, type ReactNode, useId } from "react";

type Control = { id: string; className: string; "aria-describedby": string | undefined };
type Labelled = { label: string; hint?: string | undefined };

function Frame({ label, hint, control }: Labelled & { control: (props: Control) => ReactNode }): ReactNode {
  const id = useId();
  return (
    <div className="min-w-0 space-y-1">
      <label htmlFor={id} className="block font-medium wrap-anywhere">
        {label}
      </label>
      {control({ id, className: "input block", "aria-describedby": hint && `${id}-hint` })}
      {hint && (
        <p id={`${id}-hint`} className="text-xs text-muted">
          {hint}
        </p>
      )}
    </div>
  );
}

export function Field({ label, hint, ...props }: Labelled & ComponentProps<"input">): ReactNode {
  return <Frame label={label} hint={hint} control={(control) => <input {...control} {...props} />} />;
}

export function TextField({ label, hint, ...props }: Labelled & ComponentProps<"textarea">): ReactNode {
  return <Frame label={label} hint={hint} control={(control) => <textarea {...control} {...props} />} />;
}

export function SelectField({
  label,
  hint,
  options,
  ...props
}: Labelled & ComponentProps<"select"> & { options: [value: string, text: string][] }): ReactNode {
  const choices = options.map(([value, text]) => (
    <option key={value} value={value}>
      {text}
    </option>
  ));
  return (
    <Frame
      label={label}
      hint={hint}
      control={(control) => (
        <select {...control} {...props}>
          {choices}
        </select>
      )}
    />
  );
}

export function Checkbox({ children, ...props }: ComponentProps<"input">): ReactNode {
  return (
    <label className="flex gap-2">
      <input type="checkbox" {...props} />
      <span>{children}</span>
    </label>
  );
}
