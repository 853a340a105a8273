"""What the filter finds, and in which order."""

import pytest

TITLES = [
    "Miranda wins the garden prize",
    "Iran reopens its northern ports",
    "Iranian film takes top award",
    "Wałęsa opens museum in Łódź",
    "Tromsø ferry is cancelled",
    "Đà Nẵng khánh thành cầu mới",
    "Diyarbakır surları onarılıyor",
    "Große Straße bleibt gesperrt",
    "Νέος σεισμός στην Κρήτη",
    "東京の橋が閉鎖され、iPhoneが人気",
    "น้ำท่วมกรุงเทพหนักที่สุด",
    "محادثات بين تركيا والعراق",
    "U.S. tariffs hit AT&T (again)",
]


def found(page, typed):
    page.fill("#filter", typed)
    return page.locator(".entry h2").all_text_contents()


def test_words_match_from_their_start_and_whole_words_come_first(show):
    page = show({"title": title} for title in TITLES)
    unfiltered = found(page, "")
    assert unfiltered.index(TITLES[2]) < unfiltered.index(TITLES[1])
    assert found(page, "Iran") == [TITLES[1], TITLES[2]]
    assert page.inner_text("#matches") == f"Matching stories: 2 of {len(TITLES)}"
    assert found(page, "ports iran") == [TITLES[1]]
    assert found(page, "anda") == []
    assert found(page, "") == unfiltered


def test_letters_fold_and_scripts_without_spaces_match_anywhere(show):
    page = show({"title": title} for title in TITLES)
    for typed, position in [
        ("walesa LODZ", 3),
        ("tromso", 4),
        ("da nang", 5),
        ("DIYARBAKIR", 6),
        ("strasse", 7),
        ("ΣΕΙΣ", 8),
        ("σεισμοσ", 8),
        ("閉鎖", 9),
        ("iphone", 9),
        ("กรุงเทพ", 10),
        ("العراق", 11),
        ('"US tariffs"', 12),
        ("at&t (again", 12),
    ]:
        assert found(page, typed) == [TITLES[position]], typed


def test_a_publisher_is_not_a_mention(show):
    page = show([{"title": TITLES[0], "source": "Iran Daily"}, {"title": TITLES[1]}])
    assert found(page, "iran") == [TITLES[1]]
    assert found(page, "source:iran") == [TITLES[0]]


def test_a_name_is_found_in_full_when_the_headline_has_half_of_it(show):
    body = "The council met on Monday, and Mira Halden's resignation was accepted."
    page = show([{"title": "Halden resigns", "body": body}, {"title": TITLES[0]}])
    assert found(page, "mira halden") == ["Halden resigns"]
    assert page.get_by_text("Mira Halden").is_visible()


def test_the_page_says_what_is_searched(show):
    page = show([{"title": TITLES[0]}])
    page.keyboard.press("/")
    assert page.get_by_text("Searches headlines, keywords and main names").is_visible()


@pytest.mark.parametrize("typed", ["hovering", "falcon"])
def test_a_search_result_is_found_by_its_title_or_snippet(show, typed):
    result = {
        "title": "A falcon",
        "snippet": "Seen hovering.",
        "url": "https://www.birds.example/1",
    }
    page = show([{"query": "kestrel", "results": [result]}], "labels")
    page.fill("#filter", typed)
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    assert page.inner_text(".match").split() == "A falcon birds.example Seen hovering.".split()
