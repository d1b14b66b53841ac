import { useEffect, useRef } from "preact/hooks";
import { useObservable } from "../ui/observable";
import { type Snapshot, snapshots } from "./input-history";
import { currentInputs, lastReplaced, replaceInputs } from "./page-inputs";
import { clearTypedTexts, typedTexts } from "./typed-text";

/** Restoring is itself a replacement, so it can be undone too. */
const restore = (snapshot: Snapshot) => replaceInputs(snapshot.inputs, "restoring earlier inputs");

function reset(): void {
  replaceInputs("", "resetting the page");
  clearTypedTexts();
}

/** Offers to undo the last replacement of the page's inputs. */
export function UndoNotice() {
  const replaced = useObservable(lastReplaced);
  if (!replaced) return null;
  return (
    <div class="undo-notice no-print" role="status">
      <span>Your inputs were changed by {replaced.cause}.</span>
      <button type="button" onClick={() => restore(replaced)}>
        Undo this change
      </button>
      <button type="button" aria-label="Dismiss" onClick={() => lastReplaced.set(undefined)}>
        ×
      </button>
    </div>
  );
}

const formatTime = (time: number) => new Date(time).toLocaleString([], { dateStyle: "short", timeStyle: "short" });

/** A menu that restores the page's example, or any inputs that were replaced. */
export function HistoryMenu() {
  const inputs = useObservable(currentInputs);
  const hasTypedText = Object.values(useObservable(typedTexts)).some(Boolean);
  const menu = useRef<HTMLDetailsElement>(null);
  const earlier = useObservable(snapshots).filter((snapshot) => snapshot.inputs !== "" && snapshot.inputs !== inputs);
  const close = () => menu.current?.removeAttribute("open");
  useEffect(() => {
    const closeIfOutside = (event: Event) => menu.current?.contains(event.target as Node) || close();
    const closeOnEscape = (event: KeyboardEvent) => event.key === "Escape" && close();
    addEventListener("pointerdown", closeIfOutside);
    addEventListener("keydown", closeOnEscape);
    return () => {
      removeEventListener("pointerdown", closeIfOutside);
      removeEventListener("keydown", closeOnEscape);
    };
  }, []);
  const choose = (action: () => void) => {
    close();
    action();
  };
  return (
    <details class="history-menu" ref={menu}>
      <summary class="button">History</summary>
      <div class="card stack">
        <button type="button" disabled={!inputs && !hasTypedText} onClick={() => choose(reset)}>
          Reset the page
        </button>
        {earlier.length === 0 && (
          <p class="muted small">When something replaces your inputs, you can restore them here.</p>
        )}
        {earlier.map((snapshot) => (
          <button type="button" key={snapshot.inputs} onClick={() => choose(() => restore(snapshot))}>
            Before {snapshot.cause} <span class="muted small">{formatTime(snapshot.time)}</span>
          </button>
        ))}
      </div>
    </details>
  );
}
