import { useEffect, useMemo, useState } from "preact/hooks";
import { usePoll } from "../api/poll";
import type { MapHistory, WorldSummary } from "../api/types.gen";
import { faultOf } from "../api/work";
import { useVisit } from "../shell/visit";
import { capital, count } from "../ui/format";
import { Card, Page, PageHeading } from "../ui/layout";
import { useShared } from "../ui/shared";
import { Trouble } from "../ui/trouble";
import { Camera, type Land } from "./camera";
import { censusesOf, Lineages, Population, Scoreboard } from "./census";
import { Clock, Halt } from "./clock";
import { Feed } from "./feed";
import { Inspector } from "./inspector";
import { Jump, landsOf, usePlace } from "./place";
import { usePlay } from "./play";
import type { Scene } from "./projector";
import { Quarry } from "./quarry";
import { Stage } from "./stage";
import { Steering } from "./steering";
import { Toolbox } from "./toolbox";
import { footprintOf } from "./tools";

const summary = "Bugs eat Life's trees, and evolve.";

function useScene(): Scene {
  const [scene] = useState(() => {
    const [feed, camera] = [new Feed(), new Camera()];
    const quarry = new Quarry(feed, camera);
    feed.heard.listen(() => quarry.follow());
    camera.moved.listen(() => camera.width > 0 && feed.look(camera.view()));
    return { feed, camera, quarry };
  });
  useEffect(() => scene.feed.start(), [scene]);
  return scene;
}

/** Names the moment at which the world rests, so that its figures are asked for whenever that changes. */
function useRest(feed: Feed): string {
  const [rest, setRest] = useState("");
  useEffect(
    () => feed.heard.listen(() => setRest(feed.status.value?.paused ? `${feed.mirror.tick} ${feed.mirror.actions}` : "")),
    [feed],
  );
  return `${useShared(feed.link)} ${rest}`;
}

export default function Nature() {
  const scene = useScene();
  const rest = useRest(scene.feed);
  const [acts, setActs] = useState(0);
  const { result: world, problem } = usePoll<WorldSummary>("GET /world", 2000, `${rest} ${acts}`);
  const [first, ...others] = landsOf(world?.maps ?? []);
  if (world && first) {
    return (
      <Living scene={scene} world={world} lands={[first, ...others]} rest={rest} onActed={() => setActs((old) => old + 1)} />
    );
  }
  return (
    <Page title="Nature" summary={summary}>
      <Card busy={!problem}>{problem ? <Trouble problem={problem} /> : <p class="quiet">Looking for the world…</p>}</Card>
    </Page>
  );
}

interface LivingProps {
  scene: Scene;
  world: WorldSummary;
  lands: [Land, ...Land[]];
  rest: string;
  onActed: () => void;
}

function Living({ scene, world, lands, rest, onActed }: LivingProps) {
  const isHost = useVisit().role === "host";
  const where = usePlace(scene.camera, lands);
  const { kit, change, outcome, attempt, use, seek } = usePlay(scene, lands, isHost ? "Host" : "", onActed);
  const footprint = useMemo(() => footprintOf(kit), [kit]);
  const pace = useShared(scene.feed.status)?.ticks_per_second ?? world.ticks_per_second;
  // A young world's charts would gain much in the usual wait.
  const history = usePoll<MapHistory>(
    `GET /world/maps/${encodeURIComponent(where.land.name)}/history`,
    world.tick < 1000 ? 3000 : 15_000,
    rest,
  );
  const map = world.maps[where.land.index];
  if (!map) return null;
  const censuses = censusesOf(history.result, map, world.tick);
  const copyInspected = () => {
    change({ tool: "release", stock: "inspected" });
    document.querySelector(".toolbox")?.scrollIntoView({ block: "nearest" });
  };

  return (
    <div class="nature">
      <PageHeading title="Nature" summary={world.viewers > 1 ? `${summary} ${count(world.viewers, "viewer")}.` : summary} />
      <Stage scene={scene} footprint={footprint} onUse={use}>
        <div class="over">
          <select aria-label="Map" value={map.name} onChange={(event) => where.go({ map: event.currentTarget.value })}>
            {lands.map(({ name }) => (
              <option key={name} value={name}>
                {capital(name)}
              </option>
            ))}
          </select>
          <Clock feed={scene.feed} attempt={attempt} />
        </div>
        <div class="news">
          <Halt feed={scene.feed} />
          <Trouble problem={outcome.problem} />
          <p class="chip" role="status">
            {outcome.news}
          </p>
        </div>
      </Stage>
      <div class="panels">
        <Toolbox
          kit={kit}
          change={change}
          limits={isHost ? undefined : world.guests}
          nameFault={faultOf(outcome.problem, "player")}
        />
        <Inspector scene={scene} onRelease={copyInspected} />
        <Population map={map} censuses={censuses} busy={!history.result && !history.problem} />
        <Scoreboard scores={world.scoreboard} me={kit.player.trim()} seek={seek} />
        <Lineages map={map} censuses={censuses} seek={seek} />
        <Jump {...where} />
        {isHost && <Steering pace={pace} senses={world.senses} onGrown={onActed} />}
      </div>
    </div>
  );
}
