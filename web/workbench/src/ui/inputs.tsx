import type { ComponentChildren, InputHTMLAttributes, JSX } from "preact";
import { useId, useState } from "preact/hooks";

type Attributes = Pick<
  InputHTMLAttributes<HTMLInputElement>,
  | "id"
  | "class"
  | "placeholder"
  | "disabled"
  | "inputMode"
  | "aria-label"
  | "aria-describedby"
  | "aria-invalid"
  | "onPaste"
>;

interface DraftProps extends Attributes {
  text: string;
  onCommit: (text: string) => void;
  /** The id of a datalist. */
  list?: string;
  /** For long lists. */
  wraps?: boolean;
}

/** What is typed counts once the user leaves the field or presses Enter. Escape takes it back. */
export function DraftInput({
  text,
  onCommit,
  wraps,
  list,
  ...attributes
}: DraftProps): JSX.Element {
  const [draft, setDraft] = useState<string | null>(null);
  const commit = ({ currentTarget }: Event): void => {
    const typed = (currentTarget as HTMLInputElement).value;
    setDraft(null);
    if (typed !== text) onCommit(typed);
  };
  const shared = {
    value: draft ?? text,
    spellcheck: false,
    autocapitalize: "off" as const,
    "data-draft": draft !== null || undefined,
    onInput: ({ currentTarget }: Event) => setDraft((currentTarget as HTMLInputElement).value),
    onBlur: (event: Event) => draft !== null && commit(event),
    onKeyDown(event: KeyboardEvent) {
      if (event.key === "Escape") setDraft(null);
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      commit(event);
    },
  };
  if (wraps) return <textarea rows={4} {...(attributes as object)} {...shared} />;
  return <input type="text" autocomplete="off" list={list} {...attributes} {...shared} />;
}

export type Option = readonly [value: string, text: string];

interface SelectProps extends Pick<
  Attributes,
  "id" | "disabled" | "aria-label" | "aria-describedby" | "aria-invalid"
> {
  value: string;
  options: readonly Option[];
  onChoose: (value: string) => void;
}

export const plainOptions = (values: readonly string[]): Option[] =>
  values.map((value) => [value, value]);

export function Select({ options, onChoose, ...attributes }: SelectProps): JSX.Element {
  return (
    <select {...attributes} onChange={({ currentTarget }) => onChoose(currentTarget.value)}>
      {options.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );
}

/** A control with its label above it. */
export function Labelled(props: {
  label: string;
  children: (id: string) => ComponentChildren;
}): JSX.Element {
  const id = useId();
  return (
    <div class="labelled">
      <label for={id}>{props.label}</label>
      {props.children(id)}
    </div>
  );
}

interface FileButtonProps {
  onPick: (files: File[]) => void;
  picksFolder?: boolean;
  children: string;
}

export function FileButton({ onPick, picksFolder, children }: FileButtonProps): JSX.Element {
  const pick = ({ currentTarget }: Event): void => {
    const input = currentTarget as HTMLInputElement;
    const files = [...(input.files ?? [])];
    input.value = ""; // so that the same file can be picked again
    if (files.length > 0) onPick(files);
  };
  return (
    <label class="button">
      {children}
      <input
        class="unseen"
        type="file"
        multiple
        onChange={pick}
        {...(picksFolder && { webkitdirectory: true })}
      />
    </label>
  );
}
