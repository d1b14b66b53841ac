import type { GuestLimits } from "../api/types.gen";
import { FileButton } from "../ui/buttons";
import { Choice, Select, Slider, TextField } from "../ui/fields";
import { clamp } from "../ui/grid";
import { Card } from "../ui/layout";
import { patterns } from "./patterns";
import type { Kit, TextFile } from "./tools";

interface ToolboxProps {
  kit: Kit;
  change: (change: Partial<Kit>) => void;
  /** Those of a guest. */
  limits?: GuestLimits;
  nameFault?: string;
}

const tools = [
  ["inspect", "Inspect"],
  ["plant", "Plant"],
  ["clear", "Clear"],
  ["stamp", "Stamp"],
  ["release", "Release"],
] as const;

const hints: Record<Kit["tool"], string> = {
  inspect: "Tap a bug to see what its genes tell it to do. Drag to move, and scroll or pinch to zoom.",
  plant: "Tap the map to plant trees. They follow Life, so a thick wood thins at once.",
  clear: "Tap the map to fell its trees.",
  stamp: "Tap the map to plant a pattern of Life.",
  release: "Tap the map to release ringed bugs. Their living descendants are your score.",
};

const stocks = [
  ["commonest", "The commonest"],
  ["inspected", "The inspected bug's"],
  ["file", "From a file"],
] as const;

export function Toolbox({ kit, change, limits, nameFault }: ToolboxProps) {
  const { tool } = kit;
  const most = limits?.side ?? 128;
  return (
    <Card class="toolbox">
      <Choice label="Tool" bare value={tool} onChange={(tool) => change({ tool })} options={tools} hint={hints[tool]} />
      {tool !== "inspect" && (
        <TextField
          label="Your name"
          value={kit.player}
          onChange={(player) => change({ player })}
          fault={nameFault}
          hint={limits && `A guest has ${limits.actions_per_minute} actions and ${limits.bugs_per_minute} bugs a minute.`}
        />
      )}
      {(tool === "plant" || tool === "clear") && (
        <Slider
          label="Cells across"
          value={kit.side}
          min={1}
          max={most}
          onChange={(side) => change({ side: clamp(Math.round(side), 1, most) })}
        />
      )}
      {tool === "stamp" && (
        <div class="pair">
          <Select
            label="Pattern"
            value={kit.pattern}
            onChange={(pattern) => change({ pattern })}
            options={[...Object.keys(patterns), ["file", "From a file"]]}
          />
          <button type="button" disabled={kit.pattern === "file"} onClick={() => change({ quarters: (kit.quarters + 1) % 4 })}>
            Turn
          </button>
        </div>
      )}
      {tool === "stamp" && kit.pattern === "file" && (
        <Opener
          label="Open a pattern"
          file={kit.patternFile}
          hint="RLE, plaintext, Life 1.0x or macrocell. Its north-west corner goes where you tap."
          onFile={(patternFile) => change({ patternFile })}
        />
      )}
      {tool === "release" && (
        <div class="pair">
          <Select label="Genome" value={kit.stock} onChange={(stock) => change({ stock })} options={stocks} />
          <Select
            label="Bugs"
            value={String(kit.brood)}
            onChange={(side) => change({ brood: Number(side) })}
            options={[1, 2, 3, 5, 10].map((side) => [String(side), String(side * side)] as const)}
          />
        </div>
      )}
      {tool === "release" && kit.stock === "file" && (
        <Opener
          label="Open a genome"
          file={kit.genomeFile}
          hint="One that you saved here, or trained with ludoprobe bugs train."
          onFile={(genomeFile) => change({ genomeFile })}
        />
      )}
    </Card>
  );
}

/** Enough for the server to see that a file is too large. */
const mostRead = 2 << 20;

function Opener({
  label,
  file,
  hint,
  onFile,
}: {
  label: string;
  file?: TextFile;
  hint: string;
  onFile: (file: TextFile) => void;
}) {
  return (
    <div class="field">
      <div class="row">
        <FileButton
          label={label}
          onFile={async (file) => onFile({ name: file.name, text: await file.slice(0, mostRead).text() })}
        />
        <span class="small name">{file?.name}</span>
      </div>
      <p class="quiet">{hint}</p>
    </div>
  );
}
