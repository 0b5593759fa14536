"""Measures deltalab against its peers, and prints Markdown tables. Start it with bench/run."""

import argparse
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import backprop_rows
import forgetting_rows
import infant_rows
import naming_rows
import scaling_rows
import vector_rows
import waiting_rows
import workbench_rows
from measuring import DATA, LIMITS, Bench, on_one_core, print_table

# One for each level of cache.
WORKING_SETS = {"16 kB": 16_000, "80 kB": 80_000, "4 MB": 4_000_000, "200 MB": 200_000_000}


def limits(_: Bench) -> list[dict[str, str]]:
    with on_one_core():
        lines = subprocess.check_output([LIMITS, *map(str, WORKING_SETS.values())], text=True)
    names = ["multiply-adds", "normal draws", *(f"updates in {size}" for size in WORKING_SETS)]
    return [{name: f"{float(rate):.1f}" for name, rate in zip(names, lines.split(), strict=True)}]


TABLES = {
    "limits": ("One core at best: floats a nanosecond", limits),
    "threads": ("Threads: seconds elapsed", scaling_rows.threads),
    "trials": ("trials.csv: seconds of one core", scaling_rows.trials),
    "sizes": ("Time and memory on two cores", scaling_rows.sizes),
    "waiting": ("design and fit on two cores", waiting_rows.waiting),
    "vectors": ("Word vectors on one core, against gzip -dc", vector_rows.vectors),
    "forgetting": ("Forgetting on one core, against none", forgetting_rows.forgetting),
    "infants": ("10,000 infants: seconds of one core", infant_rows.infants),
    "replicate": ("Every study on two cores", scaling_rows.replicate),
    "workbench": ("The workbench, on one worker", workbench_rows.workbench),
}
ALL_ROWS = [*naming_rows.ROWS, *backprop_rows.ROWS, *TABLES]


def compare_with_peers(chosen: list[str], bench: Bench) -> None:
    naming = [naming_rows.ROWS[name] for name in chosen if name in naming_rows.ROWS]
    print_table(
        "Naming: nanoseconds a trial (and deltalab's lead)",
        [naming_rows.table_row(row, naming_rows.compare(row, bench)) for row in naming],
    )
    backprop = [backprop_rows.ROWS[name] for name in chosen if name in backprop_rows.ROWS]
    print_table(
        "Backpropagation: million weight updates a second (and deltalab's lead)",
        [backprop_rows.table_row(row, backprop_rows.compare(row, bench)) for row in backprop],
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run", description="Measures deltalab's speed.")
    parser.add_argument("rows", nargs="*", help=f"any of {', '.join(ALL_ROWS)}; default: all")
    parser.add_argument("--repeats", type=int, default=3, help="the best of these counts")
    parser.add_argument(
        "--norms",
        type=Path,
        default=DATA / "norms" / "mcrae" / "CONCS_FEATS_concstats_brm.txt",
        help="McRae's CONCS_FEATS_concstats_brm.txt; without it, its rows are skipped",
    )
    parser.add_argument(
        "--vector-rows", type=int, default=100_000, help="words in the file of the row 'vectors'"
    )
    parser.add_argument(
        "--against",
        type=lambda path: Path(path).resolve(),
        help="another deltalab program, such as an earlier release, for the row 'waiting'",
    )
    options = parser.parse_args()
    chosen = options.rows or ALL_ROWS
    if unknown := [name for name in chosen if name not in ALL_ROWS]:
        parser.error(f"there is no row '{unknown[0]}'; choose from {', '.join(ALL_ROWS)}")
    if options.repeats < 1:
        parser.error("--repeats must be at least 1")
    if not options.norms.exists() and any("mcrae" in name for name in chosen):
        print(f"skipping the McRae rows: there is no {options.norms}; see --norms", file=sys.stderr)
        chosen = [name for name in chosen if "mcrae" not in name]

    with TemporaryDirectory() as folder:
        bench = Bench(
            Path(folder),
            options.repeats,
            options.norms.resolve(),
            options.vector_rows,
            options.against,
        )
        with on_one_core():
            compare_with_peers(chosen, bench)
        for name, (title, measure) in TABLES.items():
            if name in chosen:
                print_table(title, measure(bench))


if __name__ == "__main__":
    main()
