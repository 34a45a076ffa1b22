"""What a log may say of an exception. Workers import this, so it loads no library."""

import traceback


def error_fields(error: BaseException) -> dict[str, object]:
    """An exception's own text may quote a token or a hidden card, so a log gets only its kind and place."""
    frames = traceback.extract_tb(error.__traceback__)
    return {"error": type(error).__name__, "traceback": [f"{f.filename}:{f.lineno}" for f in frames]}
