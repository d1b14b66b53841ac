import { ask } from "../api/client";
import type { PaceChange } from "../api/types.gen";
import { useVisit } from "../shell/visit";
import { fixed, sentence } from "../ui/format";
import { useShared } from "../ui/shared";
import type { Feed } from "./feed";
import { IconButton } from "./stage";

export const setPace = (change: PaceChange) => ask("POST /world/pace", change);

/** The tick, and the host's buttons to stop and step it. */
export function Clock({ feed, attempt }: { feed: Feed; attempt: (deed: () => Promise<unknown>) => void }) {
  useShared(feed.heard);
  const paused = useShared(feed.status)?.paused ?? false;
  const opening = useShared(feed.link) === "opening";
  return (
    <div class="clock" aria-busy={opening && !feed.status.value?.trouble}>
      <p class="chip">
        {opening ? "Connecting" : `Tick ${fixed(feed.mirror.tick)}`}
        {paused && <small>paused</small>}
      </p>
      {useVisit().role === "host" && (
        <>
          <IconButton
            label={paused ? "Play" : "Pause"}
            path={paused ? "M7 4.5v15l12-7.5z" : "M8.5 5v14M15.5 5v14"}
            onClick={() => attempt(() => setPace({ paused: !paused }))}
          />
          <IconButton label="Step" path="M6 5.5v13l9-6.5zM18.5 5v14" onClick={() => attempt(() => ask("POST /world/step"))} />
        </>
      )}
    </div>
  );
}

/** Says why the map stands still, if it should not. */
export function Halt({ feed }: { feed: Feed }) {
  const trouble = useShared(feed.status)?.trouble;
  const lost = useShared(feed.link) === "lost";
  if (!lost && !trouble) return null;
  return (
    <p class={`notice halt ${lost ? "warning" : "bad"}`} role="alert">
      {lost
        ? "The view is cut off. Reconnecting…"
        : `The world is held up, and will go on when it can. ${sentence(trouble ?? "")}`}
    </p>
  );
}
