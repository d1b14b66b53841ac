import { useState } from "preact/hooks";
import { call, uploadOf } from "../api/client";
import { useDeed } from "../api/work";
import { FileButton } from "../ui/buttons";
import { Check, TextField } from "../ui/fields";
import { sentence } from "../ui/format";
import { Trouble } from "../ui/trouble";
import { type Props, roomOf, rosterOf, writeMarine } from "./inputs";

/** Has the server read a roster file, and puts its marines in the address. */
export function RosterFile({ inputs, change }: Props) {
  const reading = useDeed();
  const [file, setFile] = useState<File>();
  const [encoding, setEncoding] = useState("windows-1250");
  const [warnings, setWarnings] = useState<string[]>([]);
  const read = (file: File, encoding?: string) => {
    setFile(file);
    reading.run(async () => {
      const { result, warnings } = await call("boarding/roster", { roster: await uploadOf(file), encoding });
      change({ roster: result.marines.map(writeMarine), sent: "best" });
      setWarnings(warnings);
    });
  };
  return (
    <>
      <header class="heading" aria-busy={reading.busy}>
        <h2>Your squad</h2>
        <FileButton label="Open a roster" accept=".csv,.tsv,.txt,.xlsx" onFile={read} />
      </header>
      <Trouble problem={reading.problem} />
      {file && reading.problem?.detail.includes("encoding") && (
        <div class="fields">
          <TextField label="Its encoding" value={encoding} onChange={setEncoding} />
          <button type="button" onClick={() => read(file, encoding)}>
            Read it again
          </button>
        </div>
      )}
      {inputs.roster.length > 0 && warnings.length > 0 && (
        <div class="notice warning" role="status">
          {warnings.map((warning) => (
            <p key={warning}>{warning}</p>
          ))}
        </div>
      )}
    </>
  );
}

export function Roster({ inputs, change, ships, fault }: Props & { fault?: string }) {
  const room = roomOf(inputs, ships);
  const roster = rosterOf(inputs, room);
  const sent = roster.filter((marine) => marine.sent).map((marine) => marine.place);
  const send = (place: number, goes: boolean) =>
    change({ sent: (goes ? [...sent, place] : sent.filter((other) => other !== place)).join(",") });
  return (
    <>
      <div class="roster scroller">
        <table>
          <thead>
            <tr>
              <th scope="col" class="text">
                {sent.length} sent, with room for {room}
              </th>
              <th scope="col">Fight</th>
              <th scope="col">Mech</th>
            </tr>
          </thead>
          <tbody>
            {roster.map(({ place, name, fighting, mechanical, sent }) => (
              <tr key={place}>
                <th scope="row" class="text">
                  <Check label={name} value={sent} onChange={(goes) => send(place, goes)} />
                </th>
                <td>{fighting}</td>
                <td>{mechanical || "–"}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {fault && (
        <p class="fault small" role="alert">
          {sentence(fault)}
        </p>
      )}
      <div class="row">
        <button type="button" disabled={inputs.sent === "best"} onClick={() => change({ sent: "best" })}>
          Send the best
        </button>
        <button type="button" onClick={() => change({ roster: [], sent: "best" })}>
          Close the roster
        </button>
      </div>
    </>
  );
}
