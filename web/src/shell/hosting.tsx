import { useEffect, useState } from "preact/hooks";
import { ask } from "../api/client";
import { usePoll } from "../api/poll";
import type { Invitation, Job } from "../api/types.gen";
import { cancelJob, useDeed } from "../api/work";
import { Card } from "../ui/layout";
import { Meter } from "../ui/status";
import { Trouble } from "../ui/trouble";

/** The guests' link, for the host to show or revoke. */
export function Guests() {
  const [invitation, setInvitation] = useState<Invitation>();
  const deed = useDeed();
  const fetchBy = (method: string) => deed.run(() => ask<Invitation>(`${method} /invitation`).then(setInvitation));
  useEffect(() => fetchBy("GET"), []);
  return (
    <Card title="Invite friends" busy={deed.busy}>
      <Trouble problem={deed.problem} />
      {invitation && (
        <div class="invitation">
          <img src={`data:image/png;base64,${invitation.qr}`} alt="The guests' link, as a QR code" width="176" height="176" />
          <div class="stack">
            <p>Guests can use every game and act in the world. Only you can run scripts or pause it.</p>
            <code>{invitation.link}</code>
            <div class="row">
              <button type="button" onClick={() => fetchBy("DELETE")}>
                Revoke this link
              </button>
              <span class="quiet small">That puts every guest out, and makes a new one.</span>
            </div>
          </div>
        </div>
      )}
    </Card>
  );
}

/** Jobs go on when their page is closed, so the host can cancel them here. */
export function RunningJobs() {
  const { result: jobs, problem } = usePoll<Job[]>("GET /jobs", 1500);
  if (problem || !jobs?.length) return null;
  return (
    <Card title="Running now">
      {jobs.map((job) => (
        <div key={job.id}>
          <code>{job.operation.replace("/", " ")}</code>
          <Meter progress={job.progress} cancel={() => cancelJob(job.id)} />
        </div>
      ))}
    </Card>
  );
}
