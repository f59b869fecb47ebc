"""The system's Chromium on a player's page. It shares the evening's loop, so the host runs while a test waits on it."""

import shutil

from tests.support.terminal import PATIENCE

PHONE, LAPTOP = (360, 720), (1280, 760)
_QUIET = "--disable-background-networking", "--disable-component-update", "--disable-sync"


class Chromium:
    def __init__(self, evening):
        from playwright.async_api import async_playwright  # slow, and the everyday tests do without it

        self._run = evening.run
        self._driver = self._run(async_playwright().start())
        evening.cleanup.callback(lambda: self._run(self._driver.stop()))
        program = shutil.which("chromium")
        assert program, "Install Chromium: these tests look for `chromium` on the PATH."
        self._browser = self._run(self._driver.chromium.launch(executable_path=program, args=_QUIET))
        evening.cleanup.callback(lambda: self._run(self._browser.close()))

    def join(self, site, name, size=PHONE, **options):
        viewport = {"width": size[0], "height": size[1]}
        touch = {"has_touch": size == PHONE, "is_mobile": size == PHONE}
        page = self._run(self._browser.new_page(viewport=viewport, **touch, **options))
        phone = Phone(self._run, page)
        self._run(page.goto(site.origin + site.link(name)))
        return phone


class Phone:
    def __init__(self, run, page):
        self.run, self.page, self.faults = run, page, []
        run(self._listen(page))

    async def _listen(self, page):
        """Playwright subscribes on the current loop, and `asyncio.run` leaves none outside a coroutine."""
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", self.faults.append)
        page.on("console", lambda message: "Content Security" in message.text and self.faults.append(message.text))

    def tap(self, *names, within="#moves", role="button"):
        """Each is the first whose name holds these words."""
        for name in names:
            self.run(self.page.locator(within).get_by_role(role, name=name).first.click())

    def turn_to(self, tab):
        self.tap(tab, within="nav")

    def type(self, label, text):
        self.run(self.page.get_by_label(label, exact=True).press_sequentially(text))

    def press(self, *keys):
        for key in keys:
            self.run(self.page.keyboard.press(key))

    def shows(self, text, within="main, header"):
        found = self.page.locator(within).get_by_text(text).locator("visible=true").first
        from playwright.async_api import expect

        self.run(expect(found).to_be_visible(timeout=PATIENCE * 1000))

    def until(self, expression):
        self.run(self.page.wait_for_function(f"() => {expression}"))

    def read(self, expression):
        return self.run(self.page.evaluate(expression))

    def reload(self):
        self.run(self.page.reload())

    def picture(self, path):
        self.run(self.page.screenshot(path=path, animations="disabled"))
