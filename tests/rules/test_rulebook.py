import re
from fractions import Fraction
from pathlib import Path

import pytest

from warhost.engine.impacts import TITAN_BLOW, TITAN_HIDE
from warhost.engine.morale import MORALE_DC, RALLY_DC
from warhost.engine.orders import COMMAND_RANGE
from warhost.engine.stealth import NOTICE_RANGE, SEARCH_RANGE
from warhost.engine.targeting import CUBE
from warhost.rules.options import Options
from warhost.rules.rulebook import RULES, markdown, search
from warhost.rules.template import MIN_INTELLIGENCE

ROOT = Path(__file__).parents[2]


def test_the_page_in_docs_is_current():
    page = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8")
    assert page == markdown(), "Run: python -m warhost.rules.rulebook docs/rules.md"


@pytest.mark.parametrize("rule", RULES.values(), ids=list(RULES))
def test_a_rule_says_whose_it_is_and_a_ruling_says_why(rule):
    assert rule.article or rule.ruling
    assert bool(rule.ruling) == bool(rule.why)
    assert len(rule.gist) <= 110


def test_every_rule_that_the_source_cites_exists():
    sources = [path for package in ("warhost", "campaigns", "tui") for path in (ROOT / package).rglob("*.py")]
    cited = {
        number
        for path in [*sources, ROOT / "warhost" / "rules" / "rulebook.toml"]
        for number in re.findall(r"(?<![\w-])[UBP]\d\d?(?=[:)\"])", path.read_text(encoding="utf-8"))
    }
    assert len(cited) > 25
    assert cited <= set(RULES)


def test_every_option_has_a_rule_that_gives_its_default():
    for name in Options.__struct_fields__:
        (rule,) = [each for each in RULES.values() if each.title == f"Option: {name}"]
        assert rule.gist.startswith("On by" if getattr(Options(), name) else "Off by")


@pytest.mark.parametrize(("query", "first"), [("rally", "B8"), ("b4", "B4"), (" DEFENSE  save ", "U5")])
def test_search_puts_a_title_or_number_before_a_mention(query, first):
    assert search(query)[0].number == first


def test_search_needs_every_word():
    assert search("rally fireball") == []


@pytest.mark.parametrize(
    ("number", "words"),
    [
        ("B2", f"within {COMMAND_RANGE * 5} feet"),
        ("B6", f"against DC {MORALE_DC}"),
        ("B8", f"against DC {RALLY_DC}"),
        ("B13", f"Search within {SEARCH_RANGE * 5} feet"),
        ("B13", f"enemy within {NOTICE_RANGE * 5} feet"),
        ("U1", f"at least {MIN_INTELLIGENCE}"),
        ("U6", f"a {CUBE * 5}-foot cube"),
        ("O3", f"deals {Fraction(*TITAN_BLOW[1:])} times the damage"),
        ("O3", f"takes {Fraction(*TITAN_HIDE[1:])} of the damage"),
    ],
)
def test_a_rule_gives_the_figure_that_the_engine_uses(number, words):
    assert words in f"{RULES[number].article} {RULES[number].ruling}"


def test_the_table_shows_the_figures_in_use():
    assert ("3", "+2", "13", "115", "+4", "26", "13", "700") in RULES["T"].table
