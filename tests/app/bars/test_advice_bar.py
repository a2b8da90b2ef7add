def test_painting_what_the_version_ignores_offers_the_toggle(editor):
    user = editor()
    bar, fitted = user.window.advice_bar, user.viewport.size()
    user.paint("sand", (20, 20))
    assert user.status.done
    assert bar.isHidden()
    user.paint("core", (40, 30))
    user.until(bar.isVisible)
    assert (bar.take.text(), user.viewport.size()) == ("Use tissue colony", fitted)
    user.click(bar.take)
    user.until(bar.isHidden)
    assert user.status.settings.versions["tissue"] == "colony"


def test_advice_that_is_dismissed_does_not_come_back(editor):
    user = editor()
    bar = user.window.advice_bar
    user.paint("core", (40, 30))
    user.until(bar.isVisible)
    user.click(bar.dismiss)
    user.until(bar.isHidden)
    user.paint("core", (50, 30))
    assert len(user.status.done) == 2
    assert bar.isHidden()
