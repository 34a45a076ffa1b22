"""A link as a QR code."""

import io

import segno


def qr_code_lines(link: str) -> list[str]:
    """Half blocks, to be drawn in white on black."""
    segno.make(link, micro=False).terminal(drawn := io.StringIO(), compact=True, border=2)
    return drawn.getvalue().splitlines()


def print_qr_code(link: str) -> None:
    print(*qr_code_lines(link), sep="\n")
