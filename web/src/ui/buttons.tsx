import { useRef, useState } from "preact/hooks";
import { useAction } from "../api/hooks";
import { shareableLink } from "../shell/page-inputs";
import { useVisitor } from "../shell/visitor";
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

/** Copies the page's link. It also shows the link, because browsers block the clipboard on plain HTTP, as on a LAN. */
export function ShareButton() {
  const [shared, setShared] = useState<{ link: string; copied: boolean }>();
  const button = useRef<HTMLButtonElement>(null);
  const visitor = useVisitor();
  const sharing = useAction();
  const share = async () => {
    const link = await shareableLink();
    const copying = isSecureContext ? navigator.clipboard.writeText(link) : Promise.reject();
    const [copy] = await Promise.allSettled([copying]);
    setShared({ link, copied: copy.status === "fulfilled" });
  };
  return (
    <span class="share">
      <button type="button" ref={button} aria-busy={sharing.busy} onClick={() => sharing.run(share)}>
        Share
      </button>
      <ErrorMessage problem={sharing.problem} />
      {shared && (
        <span class="card stack" role="status">
          {shared.copied ? "The link has been copied." : "Copy this link."}
          <input
            type="text"
            readOnly
            aria-label="Link to this page"
            value={shared.link}
            ref={(input) => {
              input?.focus();
              input?.select();
            }}
            onBlur={() => setShared(undefined)}
            onKeyDown={(event) => event.key === "Escape" && button.current?.focus()}
          />
          <span class="muted small">
            {visitor.shared
              ? "It works only for people who have already opened the guests' link, which the host can send from the home page."
              : "It works only on a computer that is running Ludoprobe."}
          </span>
        </span>
      )}
    </span>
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
