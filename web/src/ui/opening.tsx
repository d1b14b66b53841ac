import { useState } from "preact/hooks";
import { uploadOf } from "../api/client";
import type { Upload } from "../api/types.gen";
import { useDeed } from "../api/work";
import { Select } from "./fields";
import { Warnings } from "./status";
import { Trouble } from "./trouble";

const alphabets = {
  "utf-16le": "Unicode",
  "windows-1250": "Central European",
  "iso-8859-2": "Central European",
  "windows-1252": "Western European",
  macintosh: "Western European",
  "windows-1257": "Baltic",
  "windows-1251": "Cyrillic",
  "koi8-r": "Cyrillic",
  "windows-1253": "Greek",
  "windows-1254": "Turkish",
  "windows-1255": "Hebrew",
  "windows-1256": "Arabic",
  "windows-1258": "Vietnamese",
  "windows-874": "Thai",
  gb18030: "Chinese, simplified",
  big5: "Chinese, traditional",
  shift_jis: "Japanese",
  "euc-kr": "Korean",
};

const encodings = Object.entries(alphabets).map(([name, alphabet]) => [name, `${alphabet} (${name})`] as const);

export const isWorkbook = (name = "") => name.toLowerCase().endsWith(".xlsx");

/** The encoding of a text file. None is UTF-8. */
export function Encoding({ value, onChange }: { value: string; onChange: (encoding: string) => void }) {
  return (
    <Select
      label="The file's encoding"
      hint="If its letters are refused or look wrong, pick another."
      options={[["", "Unicode (UTF-8)"], ...encodings]}
      {...{ value, onChange }}
    />
  );
}

/** Opens a user's file by a deed that returns its warnings. If that fails, the user may name an encoding. */
export function useOpening(read: (file: Upload, encoding?: string) => Promise<string[]>) {
  const deed = useDeed();
  const [opened, setOpened] = useState<{ file: File; encoding?: string; warnings?: string[] }>();
  const open = (file: File, encoding?: string) => {
    setOpened({ file, encoding });
    deed.run(async () => setOpened({ file, encoding, warnings: await read(await uploadOf(file), encoding || undefined) }));
  };
  const notes = opened && (
    <>
      <Trouble problem={deed.problem} />
      {(deed.problem || opened.encoding !== undefined) && !isWorkbook(opened.file.name) && (
        <Encoding value={opened.encoding ?? ""} onChange={(encoding) => open(opened.file, encoding)} />
      )}
      <Warnings warnings={opened.warnings ?? []} />
    </>
  );
  return {
    open: (file: File) => open(file),
    /** Puts the notes away, once they no longer speak of what the page shows. */
    forget: () => setOpened(undefined),
    busy: deed.busy,
    notes,
  };
}
