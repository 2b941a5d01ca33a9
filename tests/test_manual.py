"""The manual's links lead somewhere, and the owner's part stays short and needs no terminal."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PAGES = {
    path: path.read_text(encoding="utf-8")
    for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]
}
OWNERS = {path.name: text for path, text in PAGES.items() if path.parent.name == "owners"}
LINK = re.compile(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)")


def prose(text):
    return re.sub(r"(?s)```.*?```", "", text)


def anchors(text):
    """Returns the anchors that GitHub gives to the page's headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(text))
    return {re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings}


def links(page):
    for file, anchor in LINK.findall(prose(PAGES[page])):
        yield (page.parent / file).resolve() if file else page, anchor


def test_every_link_leads_to_a_file_and_a_heading():
    broken = [
        f"{page.name}: {target.name}#{anchor}"
        for page in PAGES
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(PAGES[target]))
    ]
    assert not broken


def test_the_readme_lists_every_page():
    listed = {target for target, _ in links(ROOT / "README.md")}
    assert not {page for page in PAGES if page.parent != ROOT} - listed


def test_the_pages_that_the_installer_and_the_scripts_name_exist():
    folders = "systemd", "image", "tools", "benchmarks", "tests"
    files = [path for name in folders for path in (ROOT / name).rglob("*.py")]
    files += [ROOT / "Makefile", *ROOT.glob("systemd/*.sh")]
    named = {
        one for path in files for one in re.findall(r"docs/[\w/-]+\.md", path.read_text("utf-8"))
    }
    assert named and not [name for name in named if not (ROOT / name).exists()]


def test_an_owner_reads_under_5000_words():
    words = [word for text in OWNERS.values() for word in text.split() if re.search(r"\w", word)]
    assert 0 < len(words) < 5000


def test_an_owner_needs_no_terminal():
    command = re.compile(r"```|`(sudo|make|python|pip|journalctl|systemctl|mystery-table) ")
    assert not [name for name, text in OWNERS.items() if command.search(text)]
