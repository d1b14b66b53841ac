import { download, type Input, type Operation } from "../api/client";
import { DeedButton } from "../ui/buttons";

const formats = [
  ["Save the table", ["csv", "xlsx"]],
  ["Save the chart", ["svg", "png"]],
] as const;

interface SaverProps<O extends Operation> {
  operation: O;
  input: Input<O> | undefined;
  /** The file's name, without its extension. */
  name: string;
  disabled: boolean;
}

export function Saver<O extends Operation>({ operation, input, name, disabled }: SaverProps<O>) {
  return (
    <div class="lab-saver no-print">
      {formats.map(([label, extensions]) => (
        <div key={label} class="row">
          <span class="quiet small">{label}</span>
          {extensions.map((extension) => (
            <DeedButton
              key={extension}
              label={extension.toUpperCase()}
              disabled={disabled}
              deed={async () => input && download(operation, input, `${name}.${extension}`)}
            />
          ))}
        </div>
      ))}
    </div>
  );
}
