"""Stores, hirelings, and treasure on its way from one purse to another."""

import pytest

from saves.format.codec import decode, encode
from tests.green_hack import fork, lost
from tests.meeting import ace, green, until_go_of
from tests.table import Table


@pytest.fixture(params=[green, ace])
def t(request):
    """Two characters, Ann and Bo, with 10 gp each."""
    table = request.param()
    first, second, *rest = table.play.roster
    table.do(f"rename {first} Ann", f"rename {second} Bo", *(f"remove {name}" for name in rest))
    return table.do("set Ann gold 10", "set Bo gold 10")


def purses(t, *names):
    return [t[name]["copper"] / 100 for name in names]


def test_a_store_holds_things_and_takes_no_part(t):
    t.do("store Mule --carries 2", "gain Ann rope", "give Ann Mule rope", "gain Mule 50 gp ring")
    assert "limit is 2" in t.refuses("gain Mule crowbar")
    t.do("earn party 100", "sell Mule ring", "pay Mule 20")
    assert (purses(t, "Ann", "Bo", "Mule"), t["Mule"]["load"]) == ([60, 60, 30], 1)
    assert "No character or foe" in t.do("foe goblin", "fight").refuses("attack goblin Mule")
    assert "Mule" not in {t.do("next").party.fight.turn for _ in range(6)}


def test_wages_pass_at_each_midnight_and_what_cannot_be_paid_is_owed(t):
    t.do("hire Tam --wage 3 --by Bo", "wait 15 hours")
    assert purses(t, "Bo", "Tam") == [10, 0]
    assert purses(t.do("wait 1 hour"), "Bo", "Tam") == [7, 3]
    assert (purses(t.do("wait 3 days"), "Bo", "Tam"), t["Tam"]["owed"]) == ([0, 10], 200)
    t.do("rename Bo Bob", "earn Bob 20", "wait 1 day")
    assert (purses(t, "Bob", "Tam"), t["Tam"]["owed"]) == ([15, 15], 0)


def test_wages_are_logged_at_midnight(t):
    t.do("hire Tam --wage 1 --by Bo", "wait 1 day")
    assert [line.clock for line in t.lines if "pays Tam" in line.text] == [24 * 60 * 60]


def test_whoever_has_no_light_is_told_where_the_spares_are(t):
    t.do("store Mule", "give Ann Mule all", "give Bo Mule all", "gain Mule torch")
    assert "Ann has nothing to light. Mule has Torch" in t.refuses("light Ann")
    assert "The shop sells torches" in t.do("remove Mule --yes").refuses("light Ann")


def test_the_dead_draw_no_wages_and_take_no_share(t):
    t.do("hire Tam --wage 1 --share half", "set Tam status dead", "wait 1 day", "earn party 10")
    assert purses(t, "Ann", "Bo", "Tam") == [15, 15, 0]


@pytest.mark.parametrize("share", ["0.5", "1/2", "half", "½"])
def test_a_hireling_takes_a_share_of_earnings_and_none_of_costs(t, share):
    t.do(f"hire Tam --share {share}", "earn party 100", "pay party 20")
    assert purses(t, "Ann", "Bo", "Tam") == [40, 40, 20]


def test_sharing_out_loses_no_copper(t):
    t.do("store Purse", "hire Tam --share 1/3", "earn Purse 1", "share Purse")
    assert purses(t, "Ann", "Bo", "Tam", "Purse") == [10.43, 10.43, 0.14, 0]


def test_a_hirelings_torch_burns_down(t):
    t.do("hire Tam", "gain Tam torch --count 1", "light Tam", "wait 1 day")
    assert t["Tam"]["items"] == []


def test_a_hireling_fights_stays_when_down_and_heals_overnight(t):
    t.do("hire Tam --hp 9", "foe goblin --hp 9", "fight")
    until_go_of(t, "Tam").do(
        "attack Tam goblin --dice 11,2"
        if t.party.game != "ace"
        else "attack Tam goblin --dice 20,2"
    )
    assert lost(t, "Goblin") == 2
    assert t.do("damage Tam 9", "end")["Tam"]["status"] == "down"
    assert t.do("sleep --dice 2")["Tam"]["hp"] == 2


def test_the_fallen_are_looted_in_one_step_and_leave_later_fights(t):
    t.do("gain Bo ruby (250 gp)", "set Bo status dead", "give Bo Ann all --yes")
    assert (purses(t, "Ann", "Bo"), t["Bo"]["items"]) == ([20, 0], [])
    assert 25_000 in [item["value"] for item in t["Ann"]["items"]]
    fight = t.do("foe goblin", "fight").party.fight
    assert (*fight.before, *fight.after) == ("Ann",)


def test_removing_a_laden_store_is_a_warning(t):
    t.do("store Mule")
    assert not fork(t).do("remove Mule").party.stores
    assert "still has things" in t.do("gain Mule rope").refuses("remove Mule")


def test_anything_can_be_found_with_the_total_worth(t):
    before = t.do("store Chest", "baggage").report.data["worth"]
    found = t.do("gain Chest 3 garnets (50 gp each)", "baggage GARN").report.data
    assert [(p["name"], p["items"][0]["worth"]) for p in found["packs"]] == [("Chest", 15_000)]
    assert (found["worth"], found["copper"]) == (before + 15_000, 2_000)


def test_they_are_saved_whole(t):
    t.do("store Mule --carries 9", "hire Tam --wage 1 --share 0.5", "gain Tam torch", "light Tam")
    t.do("gain Mule potion of healing")
    assert Table(party=decode(encode(t.party), "saved")).party == t.party


def test_all_treasure_is_sold_at_once_and_gear_is_kept(t):
    t.do("store Mule", "gain Mule 3 garnets (50 gp each)", "gain Mule rope", "gain Ann 25 gp ring")
    assert (purses(t.do("cash"), "Ann", "Mule"), len(t["Mule"]["items"])) == ([35, 150], 1)


def test_a_person_is_asked_the_terms(t):
    t.do("hire", answers=["Tam", "2", "half"]).do("store", answers=["Chest", ""])
    assert (t["Tam"]["wage"], t["Tam"]["share"], t["Chest"]["carries"]) == (200, 0.5, None)


@pytest.mark.parametrize("fate", ["set Ann status dead", "remove Ann --yes", "set Ann gold 0"])
def test_wages_are_owed_when_the_employer_is_dead_gone_or_penniless(t, fate):
    t.do("hire Tam --wage 2 --by Ann", fate, "wait 1 day")
    assert (t["Tam"]["copper"], t["Tam"]["owed"]) == (0, 200)


def test_a_hirelings_terms_can_be_changed(t):
    t.do("hire Tam --wage 2", "set Tam gold 5", "set Tam carries 3", "set Tam share a half share")
    assert (t["Tam"]["copper"], t["Tam"]["carries"], t["Tam"]["share"]) == (500, 3, 0.5)
    assert t.do("set Tam carries any")["Tam"]["carries"] is None


def test_a_hireling_acts_in_its_employers_band():
    t = green("hire Tam --by Odo", "hire Wil --by Brann", "foe ogre", "fight --dice 19,1,19")
    assert t.party.fight.before == ("Odo", "Tam")


def test_a_dead_hireling_does_not_stop_anothers_wages_or_heal_overnight(t):
    t.do("hire Tam --wage 1", "hire Wil --wage 1", "set Tam status dead", "sleep", "wait 1 day")
    assert (t["Tam"]["status"], t["Wil"]["copper"]) == ("dead", 100)


def test_a_hireling_carries_10_and_can_be_let_go(t):
    assert t.do("hire Tam", "hire Wil")["Tam"]["carries"] == 10
    assert t.do("remove Tam").play.hirelings == ["Wil"]


def test_one_holders_treasure_is_cashed_and_not_anothers(t):
    t.do("gain Ann opal --value 5", "gain Bo ruby --value 7", "cash Ann")
    assert purses(t, "Ann", "Bo") == [15, 10]


def test_a_full_share_is_a_characters_to_the_copper():
    t = green("bench Odo", "bench Ysolde", "hire Wat --share 1", "earn party 1000")
    assert t.play.holder("Wat").copper == 50_000


def test_a_store_can_be_renamed_and_a_foes_notes_are_its_secret():
    t = green("store Mule", "set Mule name Bess", "foe ogre", "set ogre secret Lame")
    assert (t.play.stores, t.party.foes[0].notes) == (["Bess"], "Lame")


def test_one_in_debt_is_paid_with_no_warning_and_one_copper_short_is_warned():
    t = green("pay Odo 1010 --yes", "earn Odo 0.01", "pay Brann 1000")
    assert (t["Odo"]["copper"], t["Brann"]["copper"]) == (-999, 0)
    assert "needs" in t.refuses("pay Brann 0.01")


def test_a_hireling_with_no_share_gets_no_copper_of_any_hoard():
    assert green("hire Tam", "earn party 90000")["Tam"]["copper"] == 0


def test_the_log_says_what_is_owed_in_wages_and_only_when_it_is():
    t = green("hire Tam --wage 600 --by Odo")
    assert "owed" not in " ".join(t.do("wait 1 day").log)
    assert "Tam is owed 200 gp in wages" in t.do("wait 1 day").log


def test_a_purse_has_a_limit():
    assert "holds up to" in green().refuses("earn Odo 1000000000")


def test_a_hireling_cannot_employ_another(t):
    t.do("hire Wat --wage 1")
    assert "needs a character" in t.refuses("hire Hob --by Wat")


def test_a_single_copper_can_be_shared_out_but_an_empty_purse_cannot(t):
    t.do("store Chest")
    assert "no money" in t.refuses("share Chest")
    assert t.do("earn Chest 1cp", "share Chest")["Chest"]["copper"] == 0


def test_a_store_with_only_money_in_it_is_not_removed_unwarned(t):
    assert "still has things" in t.do("store Chest", "earn Chest 5").refuses("remove Chest")


def test_a_purse_is_not_emptied_with_nobody_to_share_it():
    t = Table().do("store Chest", "earn Chest 5")
    assert "Nobody is left" in t.refuses("share Chest")
