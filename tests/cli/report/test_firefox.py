"""The parts that browsers differ in: keys, focus, history, layout, and the headers of a request."""

import pytest
from marionette_driver import By, Wait
from marionette_driver.keys import Keys
from support.browser import NO_FIREFOX, find_firefox, firefox
from support.reports import Serve, raise_fees, statuses, texts
from support.repository import Repo


# Firefox takes seconds to start, so one test uses both pages.
def test_both_pages_work_in_firefox(repo: Repo, serve: Serve) -> None:
    raise_fees(repo, 10)
    with firefox(find_firefox() or pytest.skip(NO_FIREFOX)) as driver:

        def press(keys: str) -> None:
            driver.actions.sequence("key", "keyboard").send_keys(keys).perform()

        def shows(selector: str, text: str) -> None:
            def has_text(_: object) -> bool:
                return text in driver.execute_script(f"return document.querySelector('{selector}').textContent")

            Wait(driver, timeout=60).until(has_text, message=f"{selector} never had {text}")

        driver.set_window_rect(width=500, height=600)
        driver.navigate((repo.root / repo.json("report")["path"]).as_uri())
        shows(".changes", "fee")
        press(f"/charge_7{Keys.ENTER}{Keys.ENTER}")
        shows("#detail .prose", "charge_7")
        top = driver.execute_script("return window.scrollY")
        press(Keys.ARROW_DOWN)
        Wait(driver, timeout=60).until(lambda _: driver.execute_script("return window.scrollY") > top)
        assert driver.execute_script("return document.documentElement.scrollWidth <= window.innerWidth")
        driver.refresh()
        shows("#count", "1 of 10 notes")
        driver.go_back()
        assert driver.find_element(By.ID, "count").text == "10 notes"

        driver.navigate(serve().url)
        press(f"kkkkdukkkkde, edited{Keys.ENTER}")
        shows("#told", "No listed note is left in doubt")
    assert statuses(repo) == {"fresh": 9}
    assert texts(repo)[-1] == "In `charge_9`, `fee` defaults to 3, edited"
