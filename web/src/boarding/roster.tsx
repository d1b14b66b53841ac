import { useEffect } from "preact/hooks";
import { call } from "../api/client";
import { FileButton } from "../ui/buttons";
import { Check } from "../ui/fields";
import { sentence } from "../ui/format";
import { useOpening } from "../ui/opening";
import { type Props, roomOf, rosterOf, writeMarine } from "./inputs";

/** Has the server read a roster file, and puts its marines in the address. */
export function RosterFile({ inputs, change }: Props) {
  const opening = useOpening(async (roster, encoding) => {
    const { result, warnings } = await call("boarding/roster", { roster, encoding });
    change({ roster: result.marines.map(writeMarine), sent: "best" });
    return warnings;
  });
  const isOpen = inputs.roster.length > 0;
  useEffect(() => {
    if (!isOpen) opening.forget();
  }, [isOpen]);
  return (
    <>
      <header class="heading" aria-busy={opening.busy}>
        <h2>Your squad</h2>
        <FileButton label="Open a roster" accept=".csv,.tsv,.txt,.xlsx" onFile={opening.open} />
      </header>
      {opening.notes}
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
