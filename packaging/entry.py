"""The bundle's program."""

import multiprocessing

if __name__ == "__main__":
    multiprocessing.freeze_support()  # a child process is this same program, and turns off here
    from app.__main__ import main

    raise SystemExit(main())
