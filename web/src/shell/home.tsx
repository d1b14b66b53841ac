import { Icon } from "../ui/icon";
import { Guests, RunningJobs } from "./hosting";
import { pages } from "./pages";
import { useVisit } from "./visit";

export function Home() {
  const visit = useVisit();
  return (
    <div class="home stack">
      <header>
        <h1>What are the odds, is it fair, and how is it best played?</h1>
        <p class="quiet">A laboratory for game mechanics. Each page opens on an example, and its link keeps what you change.</p>
      </header>
      <ul class="doors">
        {pages.map((page) => (
          <li key={page.path}>
            <a class="card" href={page.path}>
              <span class="game">
                <Icon path={page.icon} /> {page.name}
              </span>
              <h2>{page.question}</h2>
              <p class="quiet">{page.summary}</p>
            </a>
          </li>
        ))}
      </ul>
      {visit.role === "host" && <RunningJobs />}
      {visit.role === "host" && visit.shared && <Guests />}
      <footer class="quiet small">
        Ludoprobe {visit.version}. Programs can use <a href="/openapi.json">the API</a>.{" "}
        {!visit.shared && (
          <>
            To share this with friends, start it with <code>ludoprobe serve --lan</code>.
          </>
        )}
      </footer>
    </div>
  );
}
