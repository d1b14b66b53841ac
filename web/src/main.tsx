import { type ComponentType, render } from "preact";
import { problemOf } from "./api/client";
import { loadAddress } from "./shell/address";
import { Home } from "./shell/home";
import { pages } from "./shell/pages";
import { Shell } from "./shell/shell";
import { beginVisit } from "./shell/visit";
import { Trouble } from "./ui/trouble";

const page = pages.find((page) => page.path === location.pathname.replace(/\/$/, ""));
const show = (Page?: ComponentType) => render(<Shell current={page}>{Page && <Page />}</Shell>, document.body);

document.title = page ? `${page.name} · Ludoprobe` : "Ludoprobe";
// A link to the same page that is pasted into the address bar loads nothing by itself.
addEventListener("hashchange", () => location.reload());

show();
Promise.all([page?.load(), beginVisit(), loadAddress()]).then(
  ([loaded]) => show(loaded?.default ?? Home),
  (error: unknown) => show(() => <Trouble problem={problemOf(error)} />),
);
