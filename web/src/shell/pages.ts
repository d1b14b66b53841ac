import type { ComponentType } from "preact";
import type { InputLabels } from "../api/errors";

/** What the main file of each page exports. */
interface PageModule {
  default: ComponentType;
  inputLabels: InputLabels;
}

export interface PageLink {
  path: string;
  name: string;
  /** The question that the page answers. */
  question: string;
  summary: string;
  /** An SVG path for the Icon component. */
  icon: string;
  load: () => Promise<PageModule>;
}

/** Every page. The server must know the paths too: see Pages in web.go. */
export const pages: PageLink[] = [
  {
    path: "/goblins",
    name: "Goblin Wars",
    question: "Whose tribe wins?",
    summary: "Run a contest from an entry list, watch any of its games, and find an entry that would beat the others.",
    icon: "M5 21V3M5 4h14l-3.5 4.5L19 13H5",
    load: () => import("../goblins/goblins"),
  },
  {
    path: "/catan",
    name: "Catan",
    question: "Is tonight's board fair?",
    summary: "Get a fair board in one tap, see why it is fair, or score the one on your table.",
    icon: "M12 2.5l8.2 4.75v9.5L12 21.5l-8.2-4.75v-9.5zM9 12a3 3 0 106 0 3 3 0 10-6 0",
    load: () => import("../catan/catan"),
  },
  {
    path: "/boarding",
    name: "Boarding",
    question: "Will my marines reach the bridge?",
    summary: "Pick a ship and a squad in X3, and see the odds deck by deck.",
    icon: "M12 2.5l8 18-8-4-8 4zM12 10v6.5",
    load: () => import("../boarding/boarding"),
  },
  {
    path: "/retreat",
    name: "Retreat",
    question: "Will the computer flee?",
    summary: "Build two armies in Heroes of Might and Magic, and see what would change the computer's decision.",
    icon: "M12 21.5c5-2 8-6 8-11V5l-8-2.5L4 5v5.5c0 5 3 9 8 11zM16 11H8l3-3M8 11l3 3",
    load: () => import("../retreat/retreat"),
  },
  {
    path: "/laboratory",
    name: "Laboratory",
    question: "What are the odds in my own game?",
    summary: "Enter a dice roll or write a game's rules, then change the numbers and see how the odds change.",
    icon: "M8.5 3h7M10 3v6l-5.5 10a1.4 1.4 0 001.2 2h12.6a1.4 1.4 0 001.2-2L14 9V3M7 15h10",
    load: () => import("../laboratory/laboratory"),
  },
  {
    path: "/nature",
    name: "Nature",
    question: "What will evolve?",
    summary: "Watch a living world of trees and bugs. Plant in it, and release bugs of your own.",
    icon: "M12 21v-9M12 12c0-5 3-7.5 8-7.5 0 5-3 7.5-8 7.5zM12 15c0-4-3-6-8-6 0 4 3 6 8 6z",
    load: () => import("../nature/nature"),
  },
];
