import { useEffect, useState } from "preact/hooks";

/** A value that is kept outside any component, and notifies its subscribers when it changes. */
export class Observable<T> {
  private readonly listeners = new Set<() => void>();

  constructor(public value: T) {}

  set(value: T): void {
    if (value === this.value) return;
    this.value = value;
    for (const listener of this.listeners) listener();
  }

  /** Calls the listener after each change. Returns a function that unsubscribes it. */
  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}

/** Returns an observable's value, and re-renders the component when it changes. */
export function useObservable<T>(observable: Observable<T>): T {
  const [, setRendered] = useState(() => observable.value);
  useEffect(() => {
    const update = () => setRendered(() => observable.value);
    update(); // the value may have changed between the render and this effect
    return observable.subscribe(update);
  }, [observable]);
  return observable.value;
}
