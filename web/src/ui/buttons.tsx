import { useRef, useState } from "preact/hooks";
import { useDeed } from "../api/work";
import { saveAddress } from "../shell/address";
import { Trouble } from "./trouble";

/** A button for a deed that takes a moment and may fail, such as a download. */
export function DeedButton({ label, deed, disabled }: { label: string; deed: () => Promise<unknown>; disabled?: boolean }) {
  const { busy, problem, run } = useDeed();
  return (
    <>
      <button type="button" disabled={disabled} aria-busy={busy} onClick={() => busy || run(deed)}>
        {label}
      </button>
      <Trouble problem={problem} />
    </>
  );
}

export function FileButton({ label, accept, onFile }: { label: string; accept?: string; onFile: (file: File) => void }) {
  const take = (input: HTMLInputElement) => {
    for (const file of input.files ?? []) onFile(file);
    input.value = ""; // so that the same file can be opened again, once mended
  };
  return (
    <label class="button">
      <input class="unseen" type="file" accept={accept} onChange={(event) => take(event.currentTarget)} />
      {label}
    </label>
  );
}

/** Hands over the page's link. Browsers keep the clipboard from plain HTTP on a LAN, so it is shown as well. */
export function ShareButton() {
  const [shared, setShared] = useState<{ link: string; copied: boolean }>();
  const button = useRef<HTMLButtonElement>(null);
  const share = async () => {
    const link = await saveAddress();
    const copying = isSecureContext ? navigator.clipboard.writeText(link) : Promise.reject();
    const [copy] = await Promise.allSettled([copying]);
    setShared({ link, copied: copy.status === "fulfilled" });
  };
  return (
    <span class="share">
      <button type="button" ref={button} onClick={share}>
        Share
      </button>
      {shared && (
        <span class="card stack" role="status">
          {shared.copied ? "The link is copied." : "Copy this link."}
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
        </span>
      )}
    </span>
  );
}
