import { useState } from "preact/hooks";
import { call, problemOf, uploadOf } from "../api/client";
import { useDeed } from "../api/work";
import { Select } from "../ui/fields";
import { sentence } from "../ui/format";
import { Trouble } from "../ui/trouble";

const encodings = [
  ["windows-1250", "Central European (Windows)"],
  ["iso-8859-2", "Central European (ISO)"],
  ["windows-1252", "Western European"],
  ["macintosh", "Western European (Mac)"],
  ["windows-1257", "Baltic"],
  ["windows-1251", "Cyrillic (Windows)"],
  ["koi8-r", "Cyrillic (KOI8)"],
  ["windows-1253", "Greek"],
  ["windows-1254", "Turkish"],
  ["windows-1255", "Hebrew"],
  ["windows-1256", "Arabic"],
  ["windows-1258", "Vietnamese"],
  ["windows-874", "Thai"],
  ["gb18030", "Chinese, simplified"],
  ["big5", "Chinese, traditional"],
  ["shift_jis", "Japanese"],
  ["euc-kr", "Korean"],
  ["utf-16le", "UTF-16"],
] as const;

/** Puts a file in the editor as text. One that is not Unicode is read by a guess, which the user can change. */
export function useOpening(edit: (text: string) => void) {
  const deed = useDeed();
  const [guess, setGuess] = useState<{ file: File; encoding: string }>();
  const [warnings, setWarnings] = useState<string[]>([]);

  const read = async (file: File, encoding?: string): Promise<void> => {
    setGuess(encoding ? { file, encoding } : undefined);
    setWarnings([]);
    try {
      const answer = await call("goblins/text", { entries: await uploadOf(file), encoding });
      edit(answer.result.text);
      setWarnings(answer.warnings);
    } catch (error) {
      if (encoding || !problemOf(error).errors?.[0]?.message.includes("--encoding")) throw error;
      return read(file, encodings[0][0]);
    }
  };
  const open = (file: File, encoding?: string) => deed.run(() => read(file, encoding));

  const notes = (
    <>
      {guess && (
        <Select
          label="Encoding"
          hint={`${guess.file.name} is not UTF-8. If its names look wrong, pick another before you edit them.`}
          fault={deed.problem && `${guess.file.name} is not text in this encoding; pick another, or save it as xlsx`}
          options={encodings}
          value={guess.encoding}
          onChange={(encoding) => open(guess.file, encoding)}
        />
      )}
      {!guess && <Trouble problem={deed.problem} />}
      {warnings.map((warning) => (
        <p key={warning} class="notice warning" role="status">
          {sentence(warning)}
        </p>
      ))}
    </>
  );
  // Another encoding would undo what has been typed since.
  const forget = () => setGuess(undefined);
  return { forget, open: (file: File) => open(file), busy: deed.busy, notes };
}
