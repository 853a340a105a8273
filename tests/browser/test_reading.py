"""The keyboard, the reader's place and the layout."""

from itertools import product

import pytest

WORDS = ["".join(letters) for letters in product("bdfgk", "aiou", "lmnpr", "aiou", "xz")]
# No two share a word, so each is a story of its own.
ROWS = [
    {"title": " ".join(WORDS[4 * n : 4 * n + 4]), "url": f"https://news.example/{n}"}
    for n in range(200)
]


def top(element):
    return pytest.approx(element.bounding_box()["y"], abs=1)


@pytest.fixture
def reading(show):
    """A page read as far as its second part, and the story that is open there."""
    page = show(ROWS)
    page.click("#more")
    story = page.locator(".entry").nth(90)
    story.locator("summary").click()
    page.evaluate("scrollBy(0, 37)")
    return page, page.locator("#" + story.get_attribute("id"))


def test_the_keyboard_alone_filters_opens_and_clears(show):
    page = show(ROWS)
    page.keyboard.type("/" + WORDS[0])
    assert page.input_value("#filter") == WORDS[0]
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    link = page.locator("a:focus")
    assert link.inner_text() == ROWS[0]["title"]

    # The story is the last of 200, and stays in sight when the others come back.
    page.keyboard.press("Escape")
    assert page.input_value("#filter") == ""
    assert page.locator(".entry").count() == len(ROWS)
    assert 0 < link.bounding_box()["y"] < 800


def test_show_more_moves_the_focus_to_the_first_new_story(show):
    page = show(ROWS)
    page.focus("#more")
    page.keyboard.press("Enter")
    assert page.locator(".entry").count() == 120
    assert page.locator(".entry:nth-child(61) > summary:focus").count() == 1


@pytest.mark.parametrize("typed", ["", "/", "/ba", "/nothing"])
def test_escape_keeps_the_place(reading, typed):
    page, story = reading
    before = top(story)
    page.keyboard.type(typed)
    page.keyboard.press("Escape")
    assert story.bounding_box()["y"] == before
    assert page.locator(".entry").count() == 120


def test_reloading_keeps_the_place_though_new_stories_came(reading, write):
    page, story = reading
    before = top(story)
    write([*ROWS, {"title": "Ferry strike ends"}, {"title": "Comet returns tonight"}])
    page.reload()
    assert page.locator(".entry h2").first.inner_text() == "Comet returns tonight"
    assert story.bounding_box()["y"] == before
    assert story.locator("a").is_visible()


def test_going_back_keeps_the_filter_and_the_place(show):
    page = show(ROWS)
    page.route("https://news.example/*", lambda route: route.fulfill(body="The article"))
    page.fill("#filter", "ba")
    story = page.locator(".entry").last
    story.locator("summary").click()
    story.locator("a").scroll_into_view_if_needed()
    before = top(story)
    story.locator("a").click()
    page.wait_for_url("https://news.example/*")
    page.go_back()
    assert page.input_value("#filter") == "ba"
    assert story.bounding_box()["y"] == before
    assert story.locator("a").is_visible()


def test_a_story_in_a_column_opens_across_the_page(show):
    page = show(ROWS)
    story, width = page.locator(".entry").nth(2), page.locator("main").bounding_box()["width"]
    assert story.locator("summary").bounding_box()["width"] < width / 2
    story.locator("summary").click()
    assert story.locator("ul").bounding_box()["width"] == pytest.approx(width, abs=1)


def test_a_right_to_left_story_starts_at_the_right(show):
    page = show([{"title": "CNN تنشر نتائج الانتخابات", "url": "https://news.example/1"}])
    page.click("summary")
    link, main = page.locator("a").bounding_box(), page.locator("main").bounding_box()
    assert link["x"] + link["width"] > main["x"] + main["width"] - 30
