import { useObservable } from "../ui/observable";
import { type Snapshot, snapshots } from "./input-history";
import { currentInputs, lastReplaced, replaceInputs } from "./page-inputs";

/** Restoring is itself a replacement, so it can be undone too. */
const restore = (snapshot: Snapshot) => replaceInputs(snapshot.inputs, "restoring earlier inputs");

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
  const earlier = useObservable(snapshots).filter((snapshot) => snapshot.inputs !== "" && snapshot.inputs !== inputs);
  const choose = (event: Event, action: () => void) => {
    (event.currentTarget as Element).closest("details")?.removeAttribute("open");
    action();
  };
  return (
    <details class="history-menu">
      <summary class="button">History</summary>
      <div class="card stack">
        <button
          type="button"
          disabled={!inputs}
          onClick={(e) => choose(e, () => replaceInputs("", "resetting the page"))}
        >
          Reset the page
        </button>
        {earlier.length === 0 && (
          <p class="muted small">When something replaces your inputs, you can restore them here.</p>
        )}
        {earlier.map((snapshot) => (
          <button type="button" key={snapshot.inputs} onClick={(e) => choose(e, () => restore(snapshot))}>
            Before {snapshot.cause} <span class="muted small">{formatTime(snapshot.time)}</span>
          </button>
        ))}
      </div>
    </details>
  );
}
