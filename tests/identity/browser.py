"""Chromium, which can reach nothing but this machine."""
import unittest
from pathlib import Path
from typing import Any, Optional

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By

from harness import eventually


class Browser:
    def __init__(self, test: unittest.TestCase, folder: Path, phone_width: Optional[int] = None) -> None:
        options = webdriver.ChromeOptions()
        # Its sandbox cannot be set up by root, or in most containers.
        for argument in ("--headless", "--no-sandbox", "--disable-dev-shm-usage", "--no-proxy-server",
                         "--disable-background-networking", "--window-size=1100,900",
                         "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
                         f"--user-data-dir={folder / f'chromium-{id(self)}'}"):
            options.add_argument(argument)
        if phone_width:
            options.add_experimental_option("mobileEmulation", {"deviceMetrics": {"width": phone_width, "height": 700}})
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        self.driver = webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options)
        test.addCleanup(self.driver.quit)

    @property
    def text(self) -> str:
        return self.driver.find_element(By.TAG_NAME, "body").text

    @property
    def buttons(self) -> list[str]:
        return [found.text for found in self.all("button, a.button") if found.is_displayed()]

    def all(self, selector: str) -> list[Any]:
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def type(self, **fields: str) -> None:
        for name, text in fields.items():
            field = self.driver.find_element(By.NAME, name)
            field.clear()
            field.send_keys(text)

    def press(self, label: str) -> None:
        """Waits for the next page."""
        self.driver.execute_script("window.isOld = true")
        next(found for found in self.all("button, a") if found.text == label).click()
        eventually(self._has_new_page)

    def _has_new_page(self) -> bool:
        try:
            return self.driver.execute_script("return !window.isOld && document.readyState == 'complete'")
        except WebDriverException:
            return False
