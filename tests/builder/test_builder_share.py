"""A link that holds a sheet."""

import base64
import zlib

from playwright.sync_api import expect

SHEET = (
    "# Mine\nname: '<img src=x onerror=alert(1)> 乱馬'\nyouth:\n  traits: {nerve: 3}  # steady\n"
)
KEPT = "Object.values(localStorage).map(it => JSON.parse(it).sheet.name).sort()"


def packed(data):
    return base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")


def test_a_link_opens_as_a_further_character_with_its_comments(play):
    player = play("lighthouse")
    page = player.page
    player.open_text(SHEET)
    player.press("Share…")
    link = page.get_by_label("Link").input_value()
    assert zlib.decompress(base64.urlsafe_b64decode(link.split("#sheet=")[1] + "==")) == (
        SHEET.encode()
    )
    player.press("Close")
    name = player.name.input_value()
    player.name.fill("Ada")
    page.goto("about:blank")
    page.goto(link)
    expect(player.name).to_have_value(name)
    assert player.save().read_text("utf-8") == SHEET
    page.reload()
    expect(player.name).to_have_value(name)
    assert page.evaluate(KEPT) == [name, "Ada"]
    assert page.locator("img").count() == 0


def test_a_bad_link_says_why_and_loses_nothing(play):
    player = play("lighthouse")
    page, whole = player.page, packed(SHEET.encode())
    player.name.fill("Ada")
    flipped = whole[:30] + ("B" if whole[30] == "A" else "A") + whole[31:]
    for fragment, why in [
        (whole[:-3], "damaged or cut off"),
        (flipped, "damaged or cut off"),
        ("", "damaged or cut off"),
        ("%<b>", "damaged or cut off"),
        (packed(b"name: \xff"), "damaged or cut off"),
        (packed(b"name: A\nname: B"), "is written twice"),
        (packed(b"#" * 20_000_000), "at most 256 KB"),
        ("A" * 600_000, "at most 256 KB"),
    ]:
        page.evaluate("fragment => { location.hash = `sheet=${fragment}` }", fragment)
        expect(player.dialog).to_contain_text(why)
        page.keyboard.press("Escape")
        expect(player.dialog).to_have_count(0)
    expect(player.name).to_have_value("Ada")
    assert page.evaluate(KEPT) == ["Ada"]
    player.open_text(f"notes: {'n' * 270_000}")
    player.press("Share…")
    expect(player.dialog).to_contain_text("at most 256 KB")
