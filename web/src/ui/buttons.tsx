import { useAction } from "../api/hooks";
import { Icon } from "./icon";
import { ErrorMessage } from "./status";

interface ActionButtonProps {
  label: string;
  action: () => Promise<unknown>;
  disabled?: boolean;
}

/** A button for an action that takes a moment and may fail, such as a download. */
export function ActionButton({ label, action, disabled }: ActionButtonProps) {
  const { busy, problem, run } = useAction();
  return (
    <>
      <button type="button" disabled={disabled} aria-busy={busy} onClick={() => busy || run(action)}>
        {label}
      </button>
      <ErrorMessage problem={problem} />
    </>
  );
}

interface FileButtonProps {
  label: string;
  /** Leave it out for an unusual extension, such as .star: iOS greys out files whose type it does not know. */
  accept?: string;
  onFile: (file: File) => void;
}

export function FileButton({ label, accept, onFile }: FileButtonProps) {
  const readFiles = (input: HTMLInputElement) => {
    for (const file of input.files ?? []) onFile(file);
    input.value = ""; // so that the same file can be opened again after it is corrected
  };
  return (
    <label class="button">
      <input class="visually-hidden" type="file" accept={accept} onChange={(event) => readFiles(event.currentTarget)} />
      {label}
    </label>
  );
}

/** A square button with an icon. The label is its tooltip and its accessible name. */
export function IconButton({ label, path, onClick }: { label: string; path: string; onClick: () => void }) {
  return (
    <button type="button" class="icon-button" aria-label={label} title={label} onClick={onClick}>
      <Icon path={path} />
    </button>
  );
}
