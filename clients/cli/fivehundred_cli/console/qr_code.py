"""A link as a QR code. The library is imported late, so that `--help` is quick."""

import io


def print_qr_code(link: str) -> None:
    import segno

    segno.make(link, micro=False).terminal(compact=True, border=2)


def qr_code_lines(link: str) -> list[str]:
    """Half blocks, to be drawn in white on black."""
    import segno

    drawn = io.StringIO()
    segno.make(link, micro=False).terminal(drawn, compact=True, border=2)
    return drawn.getvalue().splitlines()
