import { download, type Input, type Operation } from "../api/client";
import { ActionButton } from "../ui/buttons";

const formats = [
  ["Save the table", ["csv", "xlsx"]],
  ["Save the chart", ["svg", "png"]],
] as const;

interface ExportButtonsProps<O extends Operation> {
  operation: O;
  input: Input<O> | undefined;
  /** The file's name, without its extension. */
  name: string;
  disabled: boolean;
}

export function ExportButtons<O extends Operation>({ operation, input, name, disabled }: ExportButtonsProps<O>) {
  return (
    <div class="lab-export no-print">
      {formats.map(([label, extensions]) => (
        <div key={label} class="row">
          <span class="muted small">{label}</span>
          {extensions.map((extension) => (
            <ActionButton
              key={extension}
              label={extension.toUpperCase()}
              disabled={disabled}
              action={async () => input && download(operation, input, `${name}.${extension}`)}
            />
          ))}
        </div>
      ))}
    </div>
  );
}
