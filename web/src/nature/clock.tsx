import { fetchJson } from "../api/client";
import type { WorldPaceChange } from "../api/types.gen";
import { useVisitor } from "../shell/visitor";
import { IconButton } from "../ui/buttons";
import { formatFixed, toSentence } from "../ui/format";
import { useObservable } from "../ui/observable";
import type { WorldStream } from "./stream";

export const changePace = (change: WorldPaceChange) => fetchJson("POST /world/pace", change);

interface ClockProps {
  stream: WorldStream;
  runAction: (action: () => Promise<unknown>) => void;
}

/** Shows the current tick, and gives the host buttons to pause and step the world. */
export function Clock({ stream, runAction }: ClockProps) {
  useObservable(stream.updates);
  const paused = useObservable(stream.status)?.paused ?? false;
  const connecting = useObservable(stream.connection) === "opening";
  return (
    <div class="clock" aria-busy={connecting && !stream.status.value?.trouble}>
      <p class="chip">
        {connecting ? "Connecting" : `Tick ${formatFixed(stream.mirror.tick)}`}
        {paused && <small>paused</small>}
      </p>
      {useVisitor().role === "host" && (
        <>
          <IconButton
            label={paused ? "Play" : "Pause"}
            path={paused ? "M7 4.5v15l12-7.5z" : "M8.5 5v14M15.5 5v14"}
            onClick={() => runAction(() => changePace({ paused: !paused }))}
          />
          <IconButton
            label="Step"
            path="M6 5.5v13l9-6.5zM18.5 5v14"
            onClick={() => runAction(() => fetchJson("POST /world/step"))}
          />
        </>
      )}
    </div>
  );
}

/** Explains why the map has stopped, if the connection is lost or the world is stalled. */
export function StallNotice({ stream }: { stream: WorldStream }) {
  const trouble = useObservable(stream.status)?.trouble;
  const connection = useObservable(stream.connection);
  if (connection === "revoked") {
    return (
      <p class="notice stall-notice error" role="alert">
        The map has stopped, because your link no longer works.
      </p>
    );
  }
  const lost = connection === "lost";
  if (!lost && !trouble) return null;
  return (
    <p class={`notice stall-notice ${lost ? "warning" : "error"}`} role="alert">
      {lost
        ? "The connection was lost. Reconnecting…"
        : `The world is stalled, and will continue when it can. ${toSentence(trouble ?? "")}`}
    </p>
  );
}
