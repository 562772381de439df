"""Draws the first table of docs/internals/performance.md as docs/images/peers.png."""
import re
from pathlib import Path

from matplotlib.figure import Figure  # type: ignore[import]

DOCS = Path(__file__).resolve().parents[2] / "docs"
LETO_COLOUR, PEER_COLOUR = "#2563d9", "#9aa3b0"


def number_in(cell: str) -> float:
    return float(re.findall(r"[\d.]+", cell.replace(",", ""))[0])


def main() -> None:
    table = re.findall(r"(?m)(?:^\|.*\n)+", (DOCS / "internals" / "performance.md").read_text())[0]
    rows = [[cell.strip() for cell in line.split("|")[1:5]] for line in table.splitlines()[2:]]
    figure = Figure(figsize=(12, 0.62 * len(rows) + 0.4), layout="constrained")
    for axes, (job, ours, peer, theirs) in zip(figure.subplots((len(rows) + 1) // 2, 2).flat, rows):
        values = [number_in(theirs), number_in(ours)]
        axes.bar_label(axes.barh([peer, "Leto"], values, color=[PEER_COLOUR, LETO_COLOUR]), [theirs, ours], padding=4)
        axes.set_title(f"{job} ({'more' if '/s' in ours else 'less'} is better)".replace("`", ""), loc="left", size=10)
        axes.set(xlim=(0, 1.3 * max(values)), xticks=[], frame_on=False)
        axes.tick_params(length=0)
    for unused in figure.axes[len(rows):]:
        unused.remove()
    figure.savefig(DOCS / "images" / "peers.png", dpi=110)


if __name__ == "__main__":
    main()
