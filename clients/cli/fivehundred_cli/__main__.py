"""`python -m fivehundred_cli`, for where the `fivehundred` script is not on the path."""

from .main import main

if __name__ == "__main__":
    main()
