"""An evening in a real Chromium: the app in a terminal, three phones and a tablet.

With TGH_PICTURES set to a folder, it leaves a picture of each view there.
"""

import os
import re
import shutil
import signal
import socket
import sys
import threading
import time
from contextlib import suppress

import pytest

from tests.screens.player import open_session

pexpect = pytest.importorskip("pexpect")
pyte = pytest.importorskip("pyte")
playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
expect.set_options(timeout=30_000)

NAME = f"{socket.gethostname().partition('.')[0]}.local".lower()  # localhost would be trusted
NASTY = "<img src=x onerror=alert(1)> [b]&amp;"
PARTY = (
    "new Brann --class warrior --level 3 --hp 24 --stats 16,12,14,9,10,11 --gold 300",
    "new Odo --class cleric --level 3 --hp 15 --stats 11,9,13,10,15,12 --spell cure light",
    "learn Odo bless",
    "store Mule",
    "gain Mule 3 large sacks",
    "adventure example",
    "go 1",
    "note The miller owes us a favour --players",
    "set Brann secret MARKER",
)


class Gm:
    """The app in a pseudo-terminal, which a thread keeps reading."""

    def __init__(self, home, *args):
        env = os.environ | {"TGH_HOME": str(home), "TERM": "xterm-256color"}
        self.app = pexpect.spawn(sys.executable, ["-m", "tgh_tui", *args], env=env)
        self.screen, self.lock = pyte.Screen(80, 24), threading.Lock()
        self.reader = threading.Thread(target=self._read, daemon=True)
        self.reader.start()

    def _read(self):
        stream = pyte.ByteStream(self.screen)
        with suppress(OSError):
            while data := os.read(self.app.child_fd, 1 << 16):
                with self.lock:
                    stream.feed(data)

    def sees(self, pattern):
        for _ in range(1500):
            with self.lock:
                text = "\n".join(self.screen.display)
            if found := re.search(pattern, text):
                return found
            time.sleep(0.02)
        raise AssertionError(f"no {pattern!r} in\n{text}")

    def types(self, keys, then=""):
        os.write(self.app.child_fd, keys.encode())
        return self.sees(then)

    def kill(self):
        if not self.app.closed:
            self.app.kill(signal.SIGKILL)
            self.reader.join()
            self.app.close()


@pytest.fixture
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    with playwright.sync_playwright() as driver:
        own = driver.chromium.executable_path
        path = next(filter(None, map(shutil.which, (*names, own))), None)
        if not path:
            pytest.skip("There is no Chromium. Install it, or run: playwright install chromium")
        rules = f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND"
        yield driver.chromium.launch(executable_path=path, args=[rules, "--no-proxy-server"])


@pytest.fixture
def launch(tmp_path):
    started = []
    yield lambda *args: started.append(Gm(tmp_path, *args)) or started[-1]
    for gm in started:
        gm.kill()


class Phone:
    def __init__(self, browser, problems, scheme="dark", size=(390, 844)):
        viewport = dict(zip(("width", "height"), size, strict=True))
        self.context = browser.new_context(
            viewport=viewport, color_scheme=scheme, is_mobile=True, has_touch=True
        )
        self.page = page = self.context.new_page()
        page.on("pageerror", lambda error: problems.append(error))
        page.on("dialog", lambda dialog: problems.append(dialog.message))
        page.on(
            "console", lambda m: re.search("Policy|Trusted", m.text) and problems.append(m.text)
        )

    def tap(self, *labels):
        for label in labels:
            name = re.compile(f"^{re.escape(label)}")
            self.page.locator("dialog[open], body:not(:has(dialog[open]))").get_by_role(
                "button", name=name
            ).first.tap()
            expect(self.page.locator("[aria-busy]")).to_have_count(0)
        return self

    def is_asked(self, text):
        """It ignores taps for a moment after a question from the GM slides in."""
        self.sees("FROM THE GM").sees(text, "dialog").page.wait_for_timeout(450)
        return self

    def rolls(self, number):
        return self.tap(*str(number), "Enter")

    def sees(self, text, within="body"):
        expect(self.page.locator(within)).to_contain_text(text)
        return self

    def looks_right(self, view):
        """Nothing spills sideways, and every control has a name and fits a thumb."""
        faults = self.page.evaluate("""() => [
            ...[...document.querySelectorAll("html, main, dialog[open]")]
                .filter(e => e.scrollWidth > e.clientWidth + 1),
            ...[...document.querySelectorAll("button, input, select, textarea")].filter(e =>
                e.offsetHeight < 44 || e.offsetWidth < 44
                || !(e.ariaLabel || e.labels.length || e.textContent.trim())),
        ].map(e => e.outerHTML.slice(0, 200))""")
        assert not faults, view
        assert "MARKER" not in self.page.content()
        if folder := os.environ.get("TGH_PICTURES"):
            self.page.screenshot(path=f"{folder}/{view}.png", animations="disabled")
        return self


def test_an_evening(tmp_path, browser, launch):
    open_session(tmp_path, *PARTY)
    problems, gm = [], launch("serve", "--host", "127.0.0.1", "--port", "0")
    port, *code = gm.sees(r"(?s)127.0.0.1:(\d+).*with the code (\w+) (\w+)").groups()
    site = f"http://{NAME}:{port}/"
    brann, odo, pim = (Phone(browser, problems, scheme) for scheme in ("dark", "light", "dark"))
    tablet = Phone(browser, problems, "light", (1024, 768))

    # Joining: by the QR code's address, or by typing the code.
    for phone in (brann, odo, tablet):
        phone.page.goto(site + "".join(code))
    assert not brann.page.evaluate("isSecureContext || document.cookie")
    brann.sees("Who are you?").looks_right("pick").tap("Brann").sees("24/24", "header")
    odo.tap("Odo").sees("Cleric 3", "header")
    tablet.tap("Show the whole table").sees("Read aloud")
    pim.page.goto(site)
    pim.looks_right("join").page.get_by_label("code").fill(" ".join(code).lower())
    pim.page.keyboard.press("Enter")
    pim.tap("Make a character").page.get_by_label("Name").fill("Pim")
    pim.page.get_by_label("Class").select_option("Thief")
    pim.page.get_by_label("Scores").fill("14 15 10 10 10")
    pim.page.keyboard.press("Enter")
    pim.sees("is not six scores", "footer")
    pim.page.get_by_label("Scores").fill("14 15 10 10 10 10")
    pim.looks_right("make").tap("Make").sees("Waiting for the GM")
    gm.sees(r"(?s)Phone 1|Android 1")
    gm.types(",", "asks: The newcomer")
    gm.types(",\r")
    pim.sees("Thief 3", "header")
    brann.looks_right("sheet-dark")
    odo.looks_right("sheet-light").tap("Spells").looks_right("spells")

    # Shopping, an overruled rule, a gift, and text that stays text.
    brann.tap("Gear", "Torches").looks_right("item").tap("Light").sees("lights the")
    brann.looks_right("gear").tap("Go shopping").page.get_by_label("Search the shop").fill("r")
    brann.looks_right("shop").tap("50' Rope", "Buy").sees("Brann buys").tap("Undo").sees("Undone")
    pim.tap("Gear", "Go shopping", "Plate", "Buy").sees("GM is being asked").looks_right("plea")
    gm.sees("Pim asks")
    gm.types(",n")
    pim.sees("The GM says no.").tap("Done", "Sheet", "Notes", "Change")
    pim.page.get_by_role("textbox").fill(NASTY)
    gm.types(":damage Pim 1\r", "Pim takes 1")  # which must not wipe what is half typed
    pim.sees("Pim takes 1").looks_right("notes").tap("Done").sees(NASTY, "main")
    brann.tap("Done", "Gold", "Give", "Odo").page.get_by_role("textbox").fill("2 gp")
    brann.tap("Done")
    odo.sees("Brann gives Odo 2 gp")

    # Undo stands only beside what it would take back.
    brann.tap("Sheet", "Any dice", "Roll").page.get_by_role("textbox").fill("3d6")
    brann.tap("Done").sees("3d6", "footer")
    expect(brann.page.get_by_role("button", name="Undo")).to_have_count(0)
    brann.tap("Log").sees("Your latest: Brann gives Odo", "footer").looks_right("undo").tap("Gear")

    # The GM calls for a test, and everyone rolls at once.
    gm.types(":test party DEX\r>", "Waiting for Brann, Odo and Pim")
    pim.is_asked("Pim tests DEX").looks_right("passed").tap("Roll it for me").sees("Waiting for")
    odo.is_asked("needs 1-9").tap("I rolled my own", "4").looks_right("keypad").tap("Enter")
    brann.is_asked("needs 1-12").tap("I rolled my own").rolls(19)
    odo.sees("Odo tests DEX")
    gm.sees(r"Brann tests DEX")

    # A player's own roll is not wiped out by one that comes on its heels.
    pim.page.evaluate("() => { const now = Date.now() + 1000; Date.now = () => now }")
    pim.page.evaluate("() => { setTimeout = (f, ms) => ms === 3000 && (window.due = f) }")
    pim.tap("Sheet", "CHA", "Test CHA").sees("Pim tests CHA", "footer")
    gm.types(":damage Pim 1\r", "Pim takes 1")
    pim.page.wait_for_function("() => state.log.lines.at(-1).text.startsWith('Pim takes')")
    pim.sees("Pim tests CHA", "footer").page.evaluate("due()")
    pim.sees("Pim takes 1", "footer").page.reload()

    # Of a long action, each phone shows its own part, and leads to the rest.
    gm.types(":test party WIS --dice 2,3,4\r", "Pim tests WIS")
    pim.sees("Pim tests WIS", "footer").looks_right("gist").tap("2 more").sees(
        "Odo tests WIS", "main"
    )
    pim.tap("Sheet")

    # So too of a long one that they had a hand in.
    shown = pim.page.evaluate("""() => {
        const texts = [...Array(9).fill("Odo takes 1"), "Pim takes 2", "Round 2"];
        return ownPart(texts.map(text => ({ text }))).map(line => line.text);
    }""")
    assert shown == ["Pim takes 2"]

    # A fight, with one foe in disguise.
    gm.types(":foe Ghoul --hp 30\r:foe 2 goblin\r:hide ghoul --as Beggar\r:fight --dice 1,1,20\r")
    pim.tap("Attack", "On Beggar").sees("It is not Pim's go").looks_right("out-of-turn").tap(
        "Cancel"
    )
    brann.sees("Your go").tap("Sheet", "App dice", "Attack").looks_right("attack")
    brann.tap("On Beggar").sees("roll d20", "dialog")
    brann.page.get_by_role("button", name="and", exact=True).click()
    assert brann.page.get_by_label("What the dice show").input_value() == ""
    brann.rolls(9).sees("damage", "dialog").rolls(5).sees("Beggar takes")
    brann.looks_right("hit").tap("Party").looks_right("fight").tap("End my go")
    tablet.sees("Odo’s go").looks_right("tablet")
    gm.types(":attack goblin 1 Odo\r>", "Waiting for Odo")
    odo.is_asked("Odo defends against Goblin 1").looks_right("defend").tap("I rolled my own").rolls(
        19
    )
    odo.sees("Waiting for Brann")  # who may step in
    odo.tap("Sheet", "CHA", "Test CHA").sees("Odo tests CHA", "footer").sees("Waiting for Brann")
    odo.looks_right("meanwhile").tap("Spells")
    brann.is_asked("Brann interposes").looks_right("interpose").page.locator(
        "dialog .row"
    ).first.tap()
    odo.sees("Odo takes").tap("Cure Light").looks_right("spell").tap("Cast").sees("on whom?")
    odo.looks_right("targets").tap("Odo").sees("Odo casts Cure Light Wounds")
    assert "Ghoul" not in tablet.page.content()

    # Many blows at once, some of them met with Advantage.
    gm.types(":cast Odo protection from evil --on Odo --yes\r", "Protection")
    gm.types(":attack foes Odo\r>", "Waiting for Odo")
    odo.is_asked("In pairs, with Advantage").looks_right("volley").tap("Hand it back")
    gm.types(",", "Odo defends")
    gm.types("\x1b")
    odo.sees("no longer applies")
    gm.types(":attack foes Odo --dice 2,2,2,2,2,2,2,2,2,2,2,2 --yes\r", "In all")
    pim.sees("In all", "footer")

    # A reply is lost, so the phone sends its tap again.
    def lose_the_reply(route):
        url = route.request.url.replace(NAME, "127.0.0.1")
        route.fetch(url=url, headers=route.request.all_headers() | {"host": f"{NAME}:{port}"})
        route.abort()

    pim.tap("HP", "Take damage").page.get_by_role("textbox").fill("2")
    pim.page.route("**/api/do", lose_the_reply, times=1)
    pim.tap("Done", "Log").sees("Pim takes 2", "main").looks_right("log")
    expect(pim.page.locator("main").get_by_text("Pim takes 2")).to_have_count(1)
    pim.tap("Journal").sees("The miller owes us").looks_right("journal").tap("Rules")
    pim.page.get_by_label("Search rules").fill("usage")
    pim.sees("Usage", "main li:first-child").looks_right("rules").tap("Usage").sees("d4", "dialog")
    pim.looks_right("rule").tap("Close")

    # A phone drops off and misses a change; another is reloaded.
    brann.context.set_offline(True)
    brann.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    brann.sees("No connection").looks_right("offline")
    gm.types(":damage Brann 5\r", "Brann takes 5")
    brann.context.set_offline(False)
    brann.sees("19/24", "header")
    odo.page.reload()
    odo.sees("Cleric 3", "header")

    # tgh is killed, and started again with no options.
    brann.tap("Sheet", "STR", "Test STR").sees("roll d20", "dialog")
    gm.kill()
    for phone in (odo, pim):
        phone.sees("No connection")
    brann.sees("No connection", "dialog")
    gm = launch()
    gm.sees("4 phones")
    brann.sees("restarted, which dropped this: Brann tests STR")
    gm.types(":heal Brann 2\r")
    brann.sees("21/24", "header").sees("Brann heals 2", "footer")
    odo.tap("WIS", "Test WIS").sees("Odo tests WIS")
    gm.sees("Odo tests WIS")

    # The GM removes a phone.
    gm.types(",\r\x1b[F\r")
    brann.sees("Join the table")
    assert not problems
    assert not list(tmp_path.glob("reports/*"))
