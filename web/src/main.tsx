// The entry point: draws the shell, and then loads the page that the URL's path names.
import { type ComponentType, render } from "preact";
import { setInputLabels, toProblem } from "./api/errors";
import { Home } from "./shell/home";
import { loadInputs } from "./shell/page-inputs";
import { pages } from "./shell/pages";
import { Shell } from "./shell/shell";
import { pagePath } from "./shell/storage";
import { loadVisitor } from "./shell/visitor";
import { ErrorMessage } from "./ui/status";

const page = pages.find((page) => page.path === pagePath);

function renderPage(Page?: ComponentType): void {
  render(<Shell current={page}>{Page && <Page />}</Shell>, document.body);
}

async function start(): Promise<void> {
  renderPage();
  try {
    const [pageModule] = await Promise.all([page?.load(), loadVisitor(), loadInputs()]);
    setInputLabels(pageModule?.inputLabels ?? {});
    renderPage(pageModule?.default ?? Home);
  } catch (error) {
    renderPage(() => <ErrorMessage problem={toProblem(error)} />);
  }
}

document.title = page ? `${page.name} · Ludoprobe` : "Ludoprobe";
// The browser does not reload when a pasted link differs from the current URL only after the "#".
addEventListener("hashchange", () => location.reload());
void start();
