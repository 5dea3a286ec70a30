"""Print our record against each competitor, or against the one named."""

import csv
import sys
from collections import Counter, defaultdict
from pathlib import Path

DEALS = Path(__file__).resolve().parent.parent / "assets" / "deals.csv"


def commonest_reason(deals, outcome):
    reasons = Counter(deal["reason"] for deal in deals if deal["outcome"] == outcome)
    return reasons.most_common(1)[0][0] if reasons else "none"


def main(wanted=None):
    by_competitor = defaultdict(list)
    with DEALS.open(newline="", encoding="utf-8") as file:
        for deal in csv.DictReader(file):
            if wanted is None or deal["competitor"].lower() == wanted.lower():
                by_competitor[deal["competitor"]].append(deal)
    if not by_competitor:
        sys.exit(f"No deals against {wanted}.")

    for competitor, deals in sorted(by_competitor.items()):
        won = sum(deal["outcome"] == "won" for deal in deals)
        print(f"{competitor}: won {won} of {len(deals)} ({won / len(deals):.0%})")
        print(f"  usual reason to win: {commonest_reason(deals, 'won')}")
        print(f"  usual reason to lose: {commonest_reason(deals, 'lost')}")


if __name__ == "__main__":
    main(*sys.argv[1:2])
