"""Which sheet `show` gives."""

from tests.meeting import green


def shown(t, line):
    return str(t.do(line).report.sections)


def test_the_gm_is_shown_a_characters_secret_and_the_players_are_not():
    t = green("set Brann secret A spy")
    assert "A spy" in shown(t, "show Brann")
    assert "A spy" not in shown(t, "show --players")
    assert "Leave out the name" in t.refuses("show Brann --players")


def test_a_hireling_has_numbers_and_a_pack_and_a_store_only_a_pack():
    t = green("hire Tam --wage 1", "store Mule", "gain Tam rope", "gain Mule rope")
    tam, mule = shown(t, "show Tam"), shown(t, "show Mule")
    assert ("Rope" in tam, "Rope" in mule, "HP" in tam, "HP" in mule) == (True, True, True, False)
