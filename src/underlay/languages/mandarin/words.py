"""Where one Mandarin word ends and the next begins."""

from underlay.languages.mandarin.script import to_simplified


def segment(text: str) -> list[str]:
    """The words of a text, in simplified characters."""
    import rjieba  # Its dictionary loads on import, which English need not wait for.

    return list(rjieba.cut(to_simplified(text)))
