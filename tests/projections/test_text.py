from keeperlog.projections.text.layout import Span, flowed, line, plain, table


def test_a_line_keeps_the_styles_of_its_parts():
    assert line("a", Span("b", "good"), line("c"), style="dim").spans == (
        Span("a", "dim"),
        Span("b", "good"),
        Span("c"),
    )


def test_a_table_measures_wide_characters_and_drops_empty_columns():
    rows = [("灯里", "", "9", "x"), ("Aki", "", "14", "")]
    assert plain(table(rows, head=("Name", "None", "HP", "Note"), right={2})).splitlines() == [
        "Name  HP  Note",
        "灯里   9  x",
        "Aki   14",
    ]


def test_parts_flow_beneath_their_label_and_are_never_split():
    lines = flowed("灯里  ", ["one", "two", "a part longer than the page"], columns=16)
    assert plain(lines).splitlines() == ["灯里  one; two;", "      a part longer than the page"]
