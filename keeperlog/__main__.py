"""The `keeperlog` process."""

import gc


def main() -> int:
    # Modules live as long as the process. Searching them for garbage, while they load and again at exit, would take
    # a fifth of a command's time.
    gc.disable()
    from keeperlog.cli.main import main as command_line

    gc.freeze()
    gc.enable()
    try:
        return command_line()
    finally:
        gc.freeze()


if __name__ == "__main__":
    raise SystemExit(main())
