"""`python -m trackrecord` is the `trackrecord` command."""

from trackrecord.cli import main

if __name__ == "__main__":
    main(prog_name="trackrecord")
