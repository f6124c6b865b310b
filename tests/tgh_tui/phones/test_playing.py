"""What players do from their phones, and what passes between them and the GM."""

import re

import pytest

from tests.tgh_tui.phones.phone import PARTY, Phone, serving

DURN = "new Durn --game ace --race human --class warrior --hp 20 --stats 16,10,10,10,10,10 --bare"


@pytest.fixture
def gm(tmp_path):
    return serving(tmp_path)


def log(gm):
    return "\n".join(line.signed for line in gm.state.log)


def test_the_sheet_is_live_and_shows_the_odds(gm):
    phone = Phone(gm, "Brann")
    gm.press("- 7 enter")
    phone.until(lambda: phone.parts["sheet"]["hp"]["value"] == "13/20")
    assert phone.deed("STR")["detail"] == "1-16 · 80%"


def test_a_test_with_their_own_dice_says_who_made_it(gm):
    phone = Phone(gm, "Brann")
    phone.tap("DEX", own_dice=True)
    assert "1-12 60%" in phone.question["hint"]
    assert "21" in phone.answer("21")
    assert not phone.answer("13")
    assert phone.me["news"]["roll"]["number"] == "13"
    assert "fails (by Brann)" in log(gm)
    assert "tests DEX" in gm.text


def test_a_repeated_request_applies_once(gm):
    phone = Phone(gm, "Brann").shop()
    body = phone.body("deed", deed=phone.deed("50' Rope")["id"])
    assert [phone.post(body).json() for _ in range(3)] == [{"refused": ""}] * 3
    assert log(gm).count("buys") == 1


def test_a_broken_rule_is_the_gms_to_overrule(gm):
    phone = Phone(gm, "Odo").shop()
    phone.tap("Plate")
    assert phone.question is None and "GM is being asked" in phone.me["waiting"]
    assert "Odo asks" in gm.text
    gm.press(", n")
    assert (phone.news, gm["Odo"]["copper"]) == ("The GM says no.", 5000)
    phone.tap("Plate")
    gm.press(", enter")
    assert "buys Plate" in phone.news


def test_a_plea_says_what_the_player_tapped(gm):
    phone = Phone(gm, "Odo").shop()
    phone.tap("Plate")
    assert "Odo asks: Plate & Mail · Buy for 400 gp" in gm.press(",").text
    gm.press("n").command("damage Odo 10")
    phone.tap("Cure Light")
    assert "Odo asks: Cure Light Wounds · Cast" in gm.press(",").text


@pytest.mark.parametrize("dice", ["", "d"])
def test_tab_leaves_everyones_rolls_to_the_app(gm, dice):
    Phone(gm, "Brann"), Phone(gm, "Odo")
    gm.press(dice).command("test party STR").press("tab")
    assert not gm.asking
    assert "Brann tests STR" in log(gm) and "Odo tests STR" in log(gm)


def test_tab_keeps_a_roll_that_a_player_has_made(tmp_path):
    gm = serving(tmp_path, *PARTY, "new Pim --class thief")
    brann, odo, pim = (Phone(gm, name) for name in ("Brann", "Odo", "Pim"))
    gm.command("test party STR").press(">")
    odo.answer("17")
    gm.press(", enter tab")
    assert not gm.asking and pim.question is None
    assert "Odo tests STR: [17]" in log(gm)
    assert "Brann tests STR" in brann.news  # though it was taken from him


def test_the_dialog_comes_back_to_the_phone_that_was_changed(gm):
    Phone(gm, "Brann"), Phone(gm, "Odo")
    gm.press(", down enter down down enter")
    assert "the whole table" in gm.row("▶ Phone 2")


def test_a_caster_who_times_a_spell_is_not_shown_as_under_it(tmp_path):
    gm = serving(tmp_path, "new Wren --class conjurer --spell sleep")
    phone = Phone(gm, "Wren")
    phone.tap("Sleep", "Cast")
    assert phone.parts["table"]["groups"][0]["cards"][0]["note"].startswith("Sleep (cast) 1h")


def test_a_plea_that_is_withdrawn_cannot_be_granted(gm):
    phone = Phone(gm, "Odo").shop()
    phone.tap("Plate")
    gm.press(",")
    phone.send("cancel")
    assert "withdrawn" in gm.press("enter").text
    assert gm["Odo"]["copper"] == 5000


def test_with_no_gm_at_a_screen_a_broken_rule_is_refused(gm):
    gm.state.phones.calls.has_gm = False
    phone = Phone(gm, "Odo").shop()
    phone.tap("Plate")
    assert "Only the GM can overrule" in phone.news


def test_a_foes_attack_is_passed_to_the_phone(gm):
    phone = Phone(gm, "Brann")
    gm.command("foe goblin").command("attack goblin Brann")
    assert "to phone" in gm.text
    assert "Waiting for Brann" in gm.press(">").text
    assert phone.question["is_passed"] and "Goblin" in phone.question["text"]
    assert phone.question["hint"] == "needs 7 or under, and at least the foe's HD"
    phone.answer("19")
    assert phone.question is None
    assert gm["Brann"]["hp"] < 20
    assert "Waiting" not in gm.text


def test_the_gm_takes_a_roll_back(gm):
    phone = Phone(gm, "Brann")
    gm.command("test Brann STR").press(">")
    number = phone.question["number"]
    assert "Take it back from Brann" in gm.press(",").text
    gm.press("enter")
    assert "taken back" in phone.send("answer", question=number, reply={"text": "1"})
    gm.press("17 enter")
    assert "[17]" in log(gm)


def test_a_player_hands_a_roll_back(gm):
    phone = Phone(gm, "Brann")
    gm.command("test Brann STR").press(">")
    phone.send("cancel", question=phone.question["number"])
    assert "Back with you" in gm.text
    assert "tests STR" in log(gm.press(", enter"))


@pytest.mark.parametrize(("busy", "keen"), [("Brann", "Odo"), ("Odo", "Brann")])
def test_one_who_hands_a_roll_back_leaves_the_others_theirs(gm, busy, keen):
    idler, roller = Phone(gm, busy), Phone(gm, keen)
    gm.command("test party STR").press(">")
    idler.send("cancel", question=idler.question["number"])
    assert idler.question is None and f"Waiting for {keen}" in gm.text
    roller.answer("3")
    assert f"Back with you: {busy} tests" in gm.text
    gm.press(", 1 7 enter")
    assert f"{keen} tests STR: [3]" in idler.news and f"{busy} tests STR: [17]" in idler.news


def test_what_the_gm_can_take_back_is_named_by_whoever_has_it(gm):
    brann, _ = Phone(gm, "Brann"), Phone(gm, "Odo")
    gm.command("test party STR").press(">")
    brann.send("cancel", question=brann.question["number"])
    assert "Odo tests STR" in gm.press(",").row("Take it back from Odo")


def test_a_player_reads_their_own_roll_while_the_others_make_theirs(gm):
    brann, _ = Phone(gm, "Brann"), Phone(gm, "Odo")
    gm.command("test party STR").press(">")
    brann.answer("3")
    assert brann.me["waiting"] == "Brann tests STR: [3] passes. Waiting for Odo."


def test_a_screen_with_no_log_tells_how_a_passed_test_came_out(tmp_path):
    gm = serving(tmp_path, *PARTY, "new Pim --class thief")
    phones = [Phone(gm, name) for name in ("Brann", "Odo", "Pim")]
    gm.press("7").command("test party STR").press(">")
    for phone, die in zip(phones, ("2", "2", "20"), strict=True):
        phone.answer(die)
    assert "Brann and Odo passed; Pim failed" in " ".join(gm.text.split())


def test_the_gm_is_told_all_of_a_fights_end_that_was_passed(gm):
    phone = Phone(gm, "Odo")
    gm.command("foe goblin").command("fight").press("tab")
    gm.command("damage Odo 10").command("damage goblin 20").press("e >")
    phone.answer("1")
    phone.answer("3")
    assert "Odo comes round: 3/10" in " ".join(gm.text.split())
    assert gm.state.screen == "table"


def test_a_roll_that_was_handed_back_can_be_passed_again(gm):
    phone = Phone(gm, "Brann")
    gm.command("test Brann STR").press(">")
    phone.send("cancel", question=phone.question["number"])
    gm.press(", >")
    assert "tests STR" in phone.question["text"]


def test_only_news_of_their_own_saved_action_is_theirs_to_undo(gm):
    phone = Phone(gm, "Odo").shop()
    phone.tap("Backpack")
    assert phone.caught_up().me["news"]["by"] == "Odo"
    phone.tap("Plate")
    gm.press(", n")
    assert phone.news == "The GM says no." and not phone.me["news"]["by"]
    gm.command("test Odo STR").press(">")
    phone.answer("3")
    assert "tests STR" in phone.news and not phone.me["news"]["by"]


def test_a_player_is_asked_what_dice_to_roll_and_only_they_see_them(gm):
    phone = Phone(gm, "Odo")
    phone.tap("Any dice")
    assert "Roll what?" in phone.question["text"] and "asks" not in gm.text
    phone.answer("3d6")
    assert phone.news.startswith("3d6") and "3d6" not in log(gm)


def test_a_player_writes_in_the_journal_on_their_own_phone(gm):
    phone = Phone(gm, "Odo")
    phone.send("deed", deed=phone.parts["sheet"]["write"]["id"])
    assert "asks" not in gm.text
    phone.answer("The miller lied")
    assert phone.parts["journal"][-1]["lines"][-1]["text"] == "The miller lied"


def test_treasure_shows_its_worth(gm):
    gm.command("gain Odo Garnet (50 gp)")
    assert Phone(gm, "Odo").card("Garnet")["note"] == "50 gp"


def test_the_dead_are_marked_for_a_phone_that_is_choosing(gm):
    gm.command("set Odo status dead")
    cards = Phone(gm).parts["choices"]["characters"]
    assert [card["note"] for card in cards] == ["Warrior 1", "Cleric 1, dead"]


def test_enter_lets_the_app_roll_all_of_theirs_and_nobody_else_is_asked_about(gm):
    Phone(gm, "Brann")
    assert not gm.command("foe goblin").command("attack Brann goblin").press("enter").asking
    assert not gm.command("test Odo STR").asking
    assert "Brann attacks" in log(gm) and "Odo tests" in log(gm)


@pytest.mark.parametrize(("keys", "is_passed"), [("down", True), ("down down", False)])
def test_rolls_can_always_or_never_be_passed(gm, keys, is_passed):
    phone = Phone(gm, "Brann")
    gm.press(f", down enter {keys} enter escape").command("test Brann STR")
    assert not gm.asking
    assert bool(phone.question) == is_passed != ("tests STR" in log(gm))


def test_the_whole_party_rolls_at_once_in_any_order_as_one_step(gm):
    brann, odo = Phone(gm, "Brann"), Phone(gm, "Odo")
    gm.command("test party WIS").press(">")
    assert "Waiting for Brann and Odo" in gm.text
    number = brann.question["number"]
    odo.answer("15")
    assert (odo.me["waiting"], brann.question["number"]) == ("Waiting for Brann.", number)
    brann.answer("11")
    assert "Brann tests WIS: [11] fails" in odo.news.replace("needs 1-10, ", "")
    assert "[15]" in brann.news
    assert "tests WIS" not in log(gm.press("z"))


def test_two_players_act_while_each_has_a_question_open(gm):
    brann, odo = Phone(gm, "Brann"), Phone(gm, "Odo")
    gm.command("damage Brann 10")
    brann.tap("STR", own_dice=True)
    odo.tap("Cure Light", "Cast", own_dice=True)
    odo.answer(pick="Brann")
    brann.answer("3")
    odo.answer("4")
    assert "passes" in brann.news
    assert gm["Brann"]["hp"] == 14


def test_a_player_undoes_their_own_and_the_gms_undo_says_whose(gm):
    brann, odo = Phone(gm, "Brann").shop(), Phone(gm, "Odo").shop()
    brann.tap("50' Rope")
    assert odo.send("undo")
    odo.tap("50' Rope")
    assert not brann.send("undo")
    assert (gm["Brann"]["copper"], gm["Odo"]["copper"] < 5000) == (5000, True)
    assert "Brann" in gm.press("z").state.message[0]


def test_your_go_can_be_ended_only_on_it(gm):
    brann, odo = Phone(gm, "Brann"), Phone(gm, "Odo")
    gm.command("foe goblin").command("fight --dice 1,1")
    assert odo.caught_up().parts["sheet"]["end_go"] is None
    end_go = brann.caught_up().parts["sheet"]["end_go"]["id"]
    assert not brann.send("deed", deed=end_go)
    assert brann.send("deed", deed=end_go)
    assert odo.caught_up().parts["table"]["turn"] == "Odo"


def test_odds_against_a_foe_are_the_gms_to_show(tmp_path):
    gm = serving(
        tmp_path, DURN, "foe Brute --custom --hp 30", "set Brute ac 17", "fight --dice 6,1"
    )
    phone = Phone(gm, "Durn")
    assert "AC 15" in phone.card("Attack")["note"]
    assert "%" not in phone.deed("Attack", "On Brute")["detail"]
    phone.tap("Attack", "On Brute", own_dice=True)
    assert "%" not in phone.question["hint"]
    gm.press(", down down enter escape")
    assert "%" in phone.deed("Attack", "On Brute")["detail"]
    assert "%" in phone.question["hint"]
    gm.command("hide Brute --as Monk")
    assert "%" not in phone.deed("Attack", "On Monk")["detail"]
    gm.command("foe goblin").command("reveal goblin")
    phone.tap("Attack", "Attack, choosing")
    assert "%" not in str(phone.question)


@pytest.mark.parametrize("foe", ["ghoul", "goblin"])
def test_a_failed_banishing_reads_alike_whatever_is_in_disguise(gm, foe):
    phone = Phone(gm, "Odo")
    gm.command(f"foe {foe}").command(f"hide {foe} --as Monk").command("fight --dice 20,1")
    phone.tap("Banish", own_dice=True)
    assert phone.question["text"] == "Odo banishes: roll d20"
    phone.answer("20")
    assert phone.news == "Odo banishes: [20] fails"


def test_a_mass_defence_gives_each_need_in_the_order_of_the_dice(tmp_path):
    foes = ("foe goblin", "foe ghoul", "hide ghoul --as Monk", "fight --dice 20")
    gm = serving(tmp_path, PARTY[1], "cast Odo protection from evil --on Odo --yes", *foes)
    phone = Phone(gm, "Odo")
    gm.command("onslaught").press(">")
    assert (
        phone.question["text"] == "Odo defends against 4 blows, from Goblin and Monk: roll 7 x d20"
    )
    need = "needs 7 or under, and at least the foe's HD"
    assert phone.question["hint"].splitlines() == [
        f"Die 1, Goblin: {need}",
        f"Dice 2-7, Monk: {need}. In pairs, with Advantage: the better die counts",
    ]


def test_dice_with_one_need_go_to_the_foes_in_the_order_that_the_phone_gives(tmp_path):
    foes = ("foe 2 goblin", "foe ogre", "hide ogre --as Beggar", "fight --dice 20")
    gm = serving(tmp_path, PARTY[1], *foes)
    phone = Phone(gm, "Odo")
    gm.command("onslaught").press(">")
    assert phone.question["hint"].splitlines()[-1] == "In order: Beggar, then 2 x Goblin"
    phone.answer("6 2 2")
    assert re.search(r"against Ogre\W+6\]", str(log(gm)))


def test_a_player_out_of_turn_is_warned_once_and_then_their_word_goes(gm):
    odo = Phone(gm, "Odo")
    gm.command("foe ghoul").command("hide ghoul --as Monk").command("fight --dice 1,20")
    before = log(gm)
    for deed in ("Attack", "Banish", "Cure Light"):
        odo.tap(deed)
        assert odo.question["text"] == "It is not Odo's go."
        odo.send("answer", question=odo.question["number"], reply={"agreed": False})
        assert (odo.question, odo.me["waiting"], log(gm)) == (None, "", before)
    odo.tap("Attack")
    odo.send("answer", question=odo.question["number"], reply={"agreed": True})
    assert "Odo attacks Monk" in odo.news
    assert "Odo acts out of turn" in log(gm)


def test_a_band_goes_in_any_order_and_an_early_swing_counts_towards_the_go(gm):
    brann, odo = Phone(gm, "Brann"), Phone(gm, "Odo")
    gm.command("level Brann --dice 5").command("foe Brute --custom --hd 1 --hp 90").command(
        "fight --dice 1,1"
    )
    gm.command("order Brann --later")
    assert odo.caught_up().parts["sheet"]["go"] == "Your go"
    brann.tap("Attack")
    assert "Brann attacks Brute" in brann.news
    odo.send("deed", deed=odo.caught_up().parts["sheet"]["end_go"]["id"])
    assert brann.caught_up().parts["sheet"]["go"] == "Your go: 1 swing left"
    brann.tap("Attack")
    assert brann.parts["sheet"]["go"] == "You have acted"
    brann.tap("Attack")
    assert "one swing too many" in brann.news


def test_a_second_early_go_is_out_of_turn(gm):
    odo = Phone(gm, "Odo")
    gm.command("foe Brute --custom --hd 1 --hp 90").command("fight --dice 1,1")
    odo.tap("Attack")
    assert "Odo attacks Brute" in odo.news
    odo.tap("Attack")
    assert odo.question["text"] == "It is not Odo's go."


@pytest.mark.parametrize("hands_it_back", [False, True])
def test_a_save_that_starts_a_go_is_its_owners_whoever_ended_the_last(tmp_path, hands_it_back):
    bitten = (
        "foe ghoul",
        "fight --dice 1,1",
        "turn ghoul",
        "attack ghoul Odo --dice 5,5,19,1,20,20",
        "next",
    )
    gm = serving(tmp_path, *PARTY, *bitten)
    brann, odo = Phone(gm, "Brann"), Phone(gm, "Odo")
    brann.send("deed", deed=brann.caught_up().parts["sheet"]["end_go"]["id"])
    assert odo.question["text"].startswith("Odo resists paralysis")
    assert brann.caught_up().me["waiting"] == "Waiting for Odo."
    if hands_it_back:
        odo.send("cancel", question=odo.question["number"])
        gm.press(", 2 space 3 enter")
    else:
        odo.answer("2 3")
    assert "Paralysed ends for Odo" in odo.news


def test_a_roll_that_is_out_goes_when_its_fight_ends(gm):
    brann = Phone(gm, "Brann")
    gm.command("foe goblin").command("fight --dice 20,20").command("attack goblin Brann").press(">")
    assert "Brann defends" in brann.question["text"]
    gm.command("rout goblin").command("end")
    assert (brann.question, brann.news) == (None, "That roll no longer applies.")
    assert not gm.state.phones.table.calls.open


def test_a_side_that_rolls_as_one_goes_in_any_order(tmp_path):
    gm = serving(tmp_path, DURN, "copy Durn Wat", "foe Brute --custom --hp 30", "fight --dice 6,1")
    wat = Phone(gm, "Wat")
    wat.tap("Attack")
    assert "Wat attacks Brute" in wat.news


def test_the_banner_is_for_one_who_can_act(gm):
    brann = Phone(gm, "Brann")

    def banner():
        sheet = brann.caught_up().parts["sheet"]
        return sheet["go"], bool(sheet["end_go"])

    gm.command("foe ogre").command("fight --dice 1,1")
    assert banner() == ("Your go", True)
    gm.command("condition Brann paralysed")
    assert banner() == ("You lose this go: Paralysed", True)
    gm.command("damage Brann 20")
    assert banner() == ("", False)


def test_the_gms_undo_and_redo_are_told_to_whoever_acted(gm):
    brann, odo = Phone(gm, "Brann"), Phone(gm, "Odo")
    brann.tap("Sword", "Stow")
    did = brann.news
    gm.command("undo")
    assert brann.news == f"The GM undid: {did}"
    gm.command("redo")
    assert brann.news == f"The GM redid: {did}"
    assert odo.caught_up().me["news"] is None
    assert "Redid" in gm.text
    odo.tap("STR")
    assert "Redid" not in gm.text


def test_an_items_sheet_gives_its_worth(gm):
    gm.command("gain Odo Candlesticks --value 30")
    assert "30 gp" in Phone(gm, "Odo").card("Candlesticks")["about"]


@pytest.mark.parametrize("first", ["fight", "turn Brann"])
@pytest.mark.parametrize("again", ["fight", "next", "turn Odo"])
def test_initiative_that_is_out_is_not_rolled_again(gm, first, again):
    brann, odo = Phone(gm, "Brann"), Phone(gm, "Odo")
    gm.command("foe ogre").command(first).press(">").command(again)
    assert "The go waits for Brann and Odo" in gm.text
    brann.answer("3"), odo.answer("4")
    assert re.findall(r"initiative: \[(\d+)", log(gm)) == ["3", "4"]


@pytest.mark.parametrize("keys", ["ctrl+q", "q", ": q enter"])
def test_quitting_with_a_roll_out_is_warned_of_once(gm, keys):
    Phone(gm, "Odo")
    gm.command("test Odo STR").press(f"> {keys}")
    assert "still open with Odo" in gm.text and not gm.has_quit
    assert not gm.app.phones.warn_before_quitting()


@pytest.mark.parametrize("how", ["", "--as Monk"])
@pytest.mark.parametrize("foes", ["Lurker", "2 Lurker"])
def test_a_new_character_may_have_the_name_of_a_foe_that_they_do_not_know(gm, foes, how):
    gm.command(f"foe {foes} --hd 2 --custom").command(f"hide lurker{'s' * ('2' in foes)} {how}")
    phone = Phone(gm.command("fight --dice 1,1"))
    if how:
        phone.send("make", name="monk" + " 1" * ("2" in foes))
        assert "already in use" in phone.news
    phone.send("make", name="Lurker")
    assert phone.me["character"] == "Lurker"
    assert phone.parts["log"]["lines"][-phone.parts["log"]["latest"]]["text"].startswith(
        "Lurker joins"
    )
    assert not re.search(r"Lurker \d", str(phone.heard))


def test_every_foe_of_a_horde_can_be_attacked(tmp_path):
    gm = serving(tmp_path, *PARTY, "foe 20 goblin", "fight", "turn Brann")
    phone = Phone(gm, "Brann")
    phone.tap("Attack", "On another foe")
    assert "Goblin 20" in str(phone.question)


def test_the_player_picks_which_stat_is_crippled(gm):
    phone = Phone(gm, "Brann")
    gm.command("foe goblin").command("fight --dice 1,1").command("damage Brann 20")
    gm.command("end").press(">")
    phone.answer("4")
    phone.answer(pick="DEX")
    phone.answer("2")
    assert (phone.card("STR")["value"], phone.card("DEX")["value"]) == ("16", "10")


def test_a_target_shows_the_effects_that_players_can_see(gm):
    phone = Phone(gm, "Odo")
    gm.command("foe 2 goblin").command("fight --dice 20,1").command("condition goblin 2 asleep")
    assert phone.deed("Attack", "On Goblin 1")["detail"] == "unhurt"
    assert phone.deed("Attack", "On Goblin 2")["detail"] == "unhurt · Asleep"


def test_the_party_rolls_its_new_hit_points_at_once(gm):
    brann, odo = Phone(gm, "Brann"), Phone(gm, "Odo")
    before = gm["Brann"]["max_hp"], gm["Odo"]["max_hp"]
    gm.press("U >")
    odo.answer("2")
    brann.answer("5")
    assert (gm["Brann"]["max_hp"], gm["Odo"]["max_hp"]) == (before[0] + 5, before[1] + 2)


def test_the_party_saves_against_a_foes_spell_at_once(gm):
    brann, odo = Phone(gm, "Brann"), Phone(gm, "Odo")
    gm.command("foe ogre").command("cast ogre sleep --on party").press(">")
    assert brann.question and odo.question
    odo.answer("20")
    brann.answer("2")
    assert [[e["name"] for e in gm[name]["effects"]] for name in ("Brann", "Odo")] == [
        [],
        ["Sleep"],
    ]
