import { useState } from "preact/hooks";
import { readUpload } from "../api/client";
import { useAction } from "../api/hooks";
import type { Upload } from "../api/types.gen";
import { Select } from "./fields";
import { ErrorMessage, Warnings } from "./status";

const scriptByEncoding = {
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

const encodings = Object.entries(scriptByEncoding).map(([name, script]) => [name, `${script} (${name})`] as const);

export const encodingLabel = "The file's encoding";

export const isWorkbook = (name = "") => name.toLowerCase().endsWith(".xlsx");

/** Chooses the encoding of a text file. The empty value means UTF-8. */
export function EncodingSelect({ value, onChange }: { value: string; onChange: (encoding: string) => void }) {
  return (
    <Select
      label={encodingLabel}
      hint="If the file is rejected or its letters look wrong, choose another encoding."
      options={[["", "Unicode (UTF-8)"], ...encodings]}
      {...{ value, onChange }}
    />
  );
}

/**
 * Imports a user's file by calling `read`, which returns any warnings. If reading fails, `messages` offers a choice
 * of encodings, and choosing one reads the file again. The signal is aborted when `dependsOn` changes; see useAction.
 */
export function useFileImport(
  read: (file: Upload, encoding: string | undefined, signal: AbortSignal) => Promise<string[]>,
  dependsOn?: unknown,
) {
  const action = useAction(dependsOn);
  const [opened, setOpened] = useState<{ file: File; encoding?: string; warnings?: string[] }>();
  const open = (file: File, encoding?: string) => {
    setOpened({ file, encoding });
    action.run(async (signal) => {
      const upload = await readUpload(file);
      signal.throwIfAborted();
      const warnings = await read(upload, encoding || undefined, signal);
      setOpened((latest) => (latest?.file === file ? { ...latest, warnings } : latest));
    });
  };
  const messages = opened && (
    <>
      <ErrorMessage problem={action.problem} />
      {(action.problem || opened.encoding !== undefined) && !isWorkbook(opened.file.name) && (
        <EncodingSelect value={opened.encoding ?? ""} onChange={(encoding) => open(opened.file, encoding)} />
      )}
      <Warnings warnings={opened.warnings ?? action.problem?.warnings ?? []} />
    </>
  );
  return {
    open: (file: File) => open(file),
    /** Hides the messages. Call it when the page no longer shows the file's contents. */
    dismiss: () => setOpened(undefined),
    busy: action.busy,
    messages,
  };
}
