"""The `pilja` command. `pilja hook` runs on every edit, so it skips the usual imports."""

import sys


def main() -> int:
    if sys.argv[1:] == ["hook"]:
        from pilja.worker.client import run_hook

        return run_hook()
    from pilja.cli.main import run

    return run(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
