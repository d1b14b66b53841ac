import { useState } from "preact/hooks";
import { fetchJson } from "../api/client";
import { cancelJob, useAction, usePoll } from "../api/hooks";
import type { Invitation, Job } from "../api/types.gen";
import { Icon } from "../ui/icon";
import { Card } from "../ui/layout";
import { ErrorMessage, JobProgress } from "../ui/status";
import { pages } from "./pages";
import { useVisitor } from "./visitor";

export function Home() {
  const visitor = useVisitor();
  return (
    <div class="home stack">
      <header>
        <h1>What are the odds, is it fair, and how is it best played?</h1>
        <p class="muted">
          A laboratory for game mechanics. Each page starts with an example, and your changes are kept in this browser.
        </p>
      </header>
      <ul class="page-cards">
        {pages.map((page) => (
          <li key={page.path}>
            <a class="card" href={page.path}>
              <span class="game">
                <Icon path={page.icon} /> {page.name}
              </span>
              <h2>{page.question}</h2>
              <p class="muted">{page.summary}</p>
            </a>
          </li>
        ))}
      </ul>
      {visitor.role === "host" && <RunningJobs />}
      {visitor.role === "host" && visitor.shared && <GuestLink />}
      <footer class="muted small">
        Ludoprobe {visitor.version}. Programs can use <a href="/openapi.json">the API</a>.{" "}
        {!visitor.shared && (
          <>
            To share this with friends, start it with <code>ludoprobe serve --lan</code>.
          </>
        )}
      </footer>
    </div>
  );
}

/** Shows the host the link for guests, and lets them revoke it. */
function GuestLink() {
  const [revocations, setRevocations] = useState(0);
  // The link is polled, because the host may revoke it in another tab.
  const { result: invitation, problem } = usePoll<Invitation>("GET /invitation", 2000, String(revocations));
  const revoking = useAction();
  const revoke = async () => {
    await fetchJson<Invitation>("DELETE /invitation");
    setRevocations((count) => count + 1);
  };
  return (
    <Card title="Invite friends" busy={revoking.busy || (!invitation && !problem)}>
      <ErrorMessage problem={revoking.problem ?? (invitation ? undefined : problem)} />
      {invitation && (
        <div class="invitation">
          <img
            src={`data:image/png;base64,${invitation.qr}`}
            alt="The guests' link, as a QR code"
            width="176"
            height="176"
          />
          <div class="stack">
            <p>Guests can use every game and act in the world. Only you can run scripts or pause the world.</p>
            <code>{invitation.link}</code>
            <div class="row">
              <button type="button" onClick={() => revoking.run(revoke)}>
                Revoke this link
              </button>
              <span class="muted small">This disconnects every guest and creates a new link.</span>
            </div>
          </div>
        </div>
      )}
    </Card>
  );
}

/** Lists the running jobs. A job continues after its page is closed, so the host can cancel it here. */
function RunningJobs() {
  const { result: jobs, problem } = usePoll<Job[]>("GET /jobs", 1500);
  if (problem || !jobs?.length) return null;
  return (
    <Card title="Running now">
      {jobs.map((job) => (
        <div key={job.id}>
          <code>{job.label}</code>{" "}
          <span class="muted small">
            started by {job.started_by === "host" ? "the host" : "a guest"} at{" "}
            {new Date(job.started ?? 0).toLocaleTimeString()}
          </span>
          <JobProgress progress={job.progress} cancel={() => cancelJob(job.id)} />
        </div>
      ))}
    </Card>
  );
}
