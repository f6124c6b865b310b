import pytest

from screens.widgets.spans import Span, at_most


@pytest.mark.parametrize("first", ["HP 4 4", "HP 4 4 …"])
def test_lines_cut_short_end_in_one_ellipsis(first):
    [line] = at_most([[Span(first)], [Span("more")]], 1)
    assert "".join(span.text for span in line) == "HP 4 4 …"
