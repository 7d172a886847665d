"""Draws the table of jobs in docs/performance.md as docs/race.svg. From the project's root: python3 benchmarks/race/chart.py"""

from html import escape
from pathlib import Path

WIDTH = 640
LABEL_WIDTH = 90
PEER_WIDTH = 260
ROW_HEIGHT = 30
TOP = 36


def ratios_in(page: str) -> dict[str, float]:
    table = next(part for part in page.split("\n\n") if part.startswith("| Job |"))
    header, _, *rows = ([cell.strip(" `") for cell in line.strip("|").split("|")] for line in table.splitlines())
    return {row[0]: float(row[header.index("Ratio")]) for row in rows}


def bar(index: int, job: str, ratio: float) -> str:
    top = TOP + index * ROW_HEIGHT
    length = round(ratio * PEER_WIDTH)
    colour = "#2a7f62" if ratio <= 1 else "#b5651d"
    return (f'<text x="{LABEL_WIDTH - 10}" y="{top + 15}" text-anchor="end">{escape(job)}</text>\n'
            f'<rect x="{LABEL_WIDTH}" y="{top}" width="{length}" height="20" fill="{colour}"/>\n'
            f'<text x="{LABEL_WIDTH + 6}" y="{top + 15}" fill="white">{ratio:.2f}</text>\n')


def chart(ratios: dict[str, float]) -> str:
    height = TOP + len(ratios) * ROW_HEIGHT
    peer = LABEL_WIDTH + PEER_WIDTH
    return (f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
            'font-family="sans-serif" font-size="14">\n'
            '<rect width="100%" height="100%" fill="white"/>\n'
            + "".join(bar(index, job, ratio) for index, (job, ratio) in enumerate(ratios.items()))
            + f'<line x1="{peer}" x2="{peer}" y1="{TOP - 8}" y2="{height}" stroke="black"/>\n'
            f'<text x="{peer}" y="{TOP - 14}" text-anchor="middle">the fastest peer; shorter is faster</text>\n'
            '</svg>\n')


if __name__ == "__main__":
    Path("docs/race.svg").write_text(chart(ratios_in(Path("docs/performance.md").read_text())))
