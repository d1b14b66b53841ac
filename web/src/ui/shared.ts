import { useEffect, useState } from "preact/hooks";

/** A value that lives outside any component, and redraws those that use it. */
export class Shared<T> {
  private readonly listeners = new Set<() => void>();

  constructor(public value: T) {}

  set(value: T): void {
    if (value === this.value) return;
    this.value = value;
    for (const listener of this.listeners) listener();
  }

  listen(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}

export function useShared<T>(shared: Shared<T>): T {
  const [, setSeen] = useState(() => shared.value);
  useEffect(() => {
    const see = () => setSeen(() => shared.value);
    see(); // it may have changed since the drawing
    return shared.listen(see);
  }, [shared]);
  return shared.value;
}
