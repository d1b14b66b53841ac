import { uploadOf } from "../api/client";
import type { Upload } from "../api/types.gen";
import { useDeed } from "../api/work";
import { FileButton } from "../ui/buttons";
import { Field } from "../ui/fields";
import { Encoding, isWorkbook } from "../ui/opening";
import { Trouble } from "../ui/trouble";
import { exampleTables } from "./examples";
import { lookUp, nameOf, useInputs } from "./inputs";

const tableOf = (entry: string) => nameOf(entry).split(".")[0];

function tableIn(entries: string[], name: string): Upload {
  const file = nameOf(entries.find((entry) => tableOf(entry) === name) ?? name);
  if (file !== name) return { name: file, data: lookUp(entries, file) };
  return { name: `${name}.csv`, text: lookUp([...entries, ...exampleTables], name) ?? "" };
}

/** The tables that a script names, the first that it lacks, and their part of a request. */
export function useTables(script: string) {
  const [{ table: entries, encoding }] = useInputs();
  const uses = script.replace(/#.*/g, "").matchAll(/\btables\[\s*["'](\w+)["']/g);
  const names = [...new Set([...uses].map(([, name = ""]) => name))];
  const table = Object.fromEntries(names.map((name) => [name, tableIn(entries, name)]));
  const missing = names.find((name) => !table[name]?.data && !table[name]?.text?.trim());
  const encoded = Object.values(table).some(needsEncoding);
  return { names, missing, input: names.length > 0 ? { table, ...(encoded && { encoding }) } : {} };
}

const needsEncoding = ({ name, data }: Upload) => data !== undefined && !isWorkbook(name);

export function Tables({ names }: { names: string[] }) {
  return names.map((name) => <Table key={name} name={name} />);
}

function Table({ name }: { name: string }) {
  const [{ table: entries, encoding }, change] = useInputs();
  const opening = useDeed();
  const table = tableIn(entries, name);
  const give = (entry: string) => change({ table: [...entries.filter((other) => tableOf(other) !== name), entry] });
  const open = async (file: File) => give(`${name}.${isWorkbook(file.name) ? "xlsx" : "csv"}=${(await uploadOf(file)).data}`);
  return (
    <div class="stack lab-table">
      {table.text === undefined ? (
        <p class="notice">The table "{name}" is read from your file.</p>
      ) : (
        <Field label={`Table "${name}"`} hint="Type it, or paste cells from a spreadsheet. The first row names the fields.">
          {(control) => (
            <textarea
              {...control}
              rows={6}
              wrap="off"
              spellcheck={false}
              value={table.text}
              onInput={(event) => give(`${name}=${event.currentTarget.value}`)}
            />
          )}
        </Field>
      )}
      {needsEncoding(table) && <Encoding value={encoding} onChange={(encoding) => change({ encoding })} />}
      <div class="row">
        <FileButton
          label={`Open a file as "${name}"`}
          accept=".csv,.tsv,.txt,.xlsx"
          onFile={(file) => opening.run(() => open(file))}
        />
        {table.text === undefined && (
          <button type="button" onClick={() => give(`${name}=`)}>
            Type it instead
          </button>
        )}
      </div>
      <Trouble problem={opening.problem} />
    </div>
  );
}
