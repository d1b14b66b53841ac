import type { LiveStatus } from "../api/types.gen";
import { Shared } from "../ui/shared";
import { Mirror } from "./wire";

export interface View {
  map: string;
  x: number;
  y: number;
  width: number;
  height: number;
}

/** The server sends only so much beyond the last receipt, and takes only so many requests a second. */
const receiptEvery = 16;
const viewGap = 100;
/** The server says something every 4 s. */
const longestSilence = 12_000;

/** Keeps a mirror of the world under a view, and connects again whenever that is needed. */
export class Feed {
  mirror = new Mirror();
  /** Counts the messages. */
  readonly heard = new Shared(0);
  readonly link = new Shared<"opening" | "open" | "lost">("opening");
  /** Its tick is out of date; the mirror has that. */
  readonly status = new Shared<LiveStatus | undefined>(undefined);

  private socket?: WebSocket;
  private wanted = "";
  private asked = "";
  private failures = 0;
  private timer?: number;
  private resting?: number;

  /** Starts, and returns how to stop. A hidden tab lets go of its place. */
  start(): () => void {
    const follow = () => (document.hidden ? this.close() : this.open());
    document.addEventListener("visibilitychange", follow);
    follow();
    return () => {
      document.removeEventListener("visibilitychange", follow);
      this.close();
    };
  }

  look(view: View): void {
    this.wanted = JSON.stringify({ view });
    this.ask();
  }

  private ask(): void {
    if (this.resting || this.asked === this.wanted || this.socket?.readyState !== WebSocket.OPEN) return;
    this.socket.send(this.wanted);
    this.asked = this.wanted;
    this.resting = setTimeout(() => {
      this.resting = undefined;
      this.ask();
    }, viewGap);
  }

  private open(): void {
    this.close();
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/v1/world/view`);
    const mirror = new Mirror();
    let seen = 0;
    this.socket = socket;
    this.asked = "";
    this.after(longestSilence, () => this.lose());
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.ask();
    socket.onclose = () => this.lose();
    socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) => {
      const news = mirror.apply(new Uint8Array(data));
      if (++seen % receiptEvery === 0) socket.send(JSON.stringify({ seen }));
      if (news) this.status.set(JSON.parse(news));
      this.after(longestSilence, () => this.lose());
      if (mirror.empty) return; // the old picture is better than none
      this.mirror = mirror;
      this.failures = 0;
      this.link.set("open");
      this.heard.set(this.heard.value + 1);
    };
  }

  /** The waits are uneven, so that a restarted server does not meet all of its viewers at once. */
  private lose(): void {
    this.close();
    this.link.set("lost");
    this.after(Math.min(3000, 300 * 2 ** this.failures++) * (0.5 + Math.random()), () => this.open());
  }

  private close(): void {
    clearTimeout(this.timer);
    if (!this.socket) return;
    this.socket.onclose = null;
    this.socket.onmessage = null;
    this.socket.close();
    this.socket = undefined;
  }

  private after(wait: number, deed: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(deed, wait);
  }
}
