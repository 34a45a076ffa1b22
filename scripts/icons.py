"""Draw the icons of the installed page from its SVG: `.venv/bin/python -m scripts.icons`."""

import asyncio
from pathlib import Path

from playwright.async_api import async_playwright

from tests.web.browsing import launch

WEB = Path(__file__).resolve().parent.parent / "clients" / "web"
FELT = "#14503f"
# The pixels of a side, the share of it that the drawing takes, and what is behind. iOS and Android cut
# their own shapes out of the last two, and Android may keep no more than a circle of four fifths.
ICONS = {
    "icon-192.png": (192, 100, "none"),
    "icon-512.png": (512, 100, "none"),
    "icon-maskable.png": (512, 76, FELT),
    "apple-touch-icon.png": (180, 100, FELT),
}


async def main(svg: str) -> None:
    async with async_playwright() as playwright:
        browser = await launch(playwright)
        for name, (side, percent, behind) in ICONS.items():
            page = await browser.new_page(viewport={"width": side, "height": side})
            body = f"margin: 0; height: 100vh; display: grid; place-items: center; background: {behind}"
            await page.set_content(f"<style>body {{{body}}} svg {{width: {percent}%}}</style>{svg}")
            await page.screenshot(path=WEB / "public" / name, omit_background=True)
        await browser.close()


if __name__ == "__main__":
    asyncio.run(main((WEB / "src" / "icon.svg").read_text(encoding="utf-8")))
