"""Counts the taps, messages and pings of two rounds of four against six."""

import asyncio

from tests.support.buttons import four_against_six


async def main() -> None:
    print("| System | Foes | GM's taps | Actions he chose | Players' taps | Messages | Pings |")
    print("|---|---|---|---|---|---|---|")
    for system in ("dod", "drd", "rolemaster", "tros"):
        for orders in ("ask", "defend", "auto"):
            count = await four_against_six(system, orders)
            print(f"| `{system}` | `{orders}` | {' | '.join(map(str, count))} |", flush=True)


if __name__ == "__main__":
    asyncio.run(main())
