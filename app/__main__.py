"""The program's entry point, which takes charge of Ctrl+C before anything slow is imported."""

import gc

from app import interrupts


def main() -> int:
    with interrupts.exiting_at_once():
        from app import cli
    gc.freeze()  # a full collection would otherwise walk every object of Numba, in mid-tick
    return cli.main()


if __name__ == "__main__":
    raise SystemExit(main())
