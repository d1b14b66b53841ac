// Keeps text that the user has typed but that is not yet one of the page's inputs, such as "1e" in a number field.
// It is stored in the browser at once, but it is not part of the page's link.
import { Observable, useObservable } from "../ui/observable";
import { pagePath, readStored, writeStored } from "./storage";

const storageKey = `typed ${pagePath}`;

type TypedTexts = Readonly<Record<string, string | undefined>>;

const readTexts = () => readStored<TypedTexts>("local", storageKey) ?? {};

export const typedTexts = new Observable(readTexts());

export function clearTypedTexts(): void {
  typedTexts.set({});
  writeStored("local", storageKey, {});
}

/** Like useState for a field's text, but it survives a reload. The key must be unique on the page. */
export function useTypedText(key: string): [text: string | undefined, setText: (text?: string) => void] {
  const text = useObservable(typedTexts)[key];
  const setText = (next?: string) => {
    if (next === typedTexts.value[key]) return;
    typedTexts.set({ ...typedTexts.value, [key]: next });
    writeStored("local", storageKey, { ...readTexts(), [key]: next });
  };
  return [text, setText];
}
