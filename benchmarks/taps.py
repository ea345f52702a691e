"""Counts the taps, waits and messages of four against six. Exits with 1 if a target is missed."""

import asyncio
import sys

from tests.support.buttons import BRISK_TARGETS, mean_of_three


async def main(systems: list[str]) -> bool:
    print("| System | Pace | GM's taps | Players' taps | Waits | Messages |")
    print("|---|---|--:|--:|--:|--:|")
    met = True
    for system in systems:
        for pace in ("none", "brisk"):
            count = await mean_of_three(system, pace)
            cells = [f"{value:.1f}" for value in count]
            for place, most in enumerate(BRISK_TARGETS[system] if pace == "brisk" else ()):
                met &= count[place] <= most
                cells[place] += f" (at most {most}{'' if count[place] <= most else ': MISSED'})"
            print(f"| `{system}` | `{pace}` | {' | '.join(cells)} |", flush=True)
    return met


if __name__ == "__main__":
    sys.exit(0 if asyncio.run(main(sys.argv[1:] or list(BRISK_TARGETS))) else 1)
