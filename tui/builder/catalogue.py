"""The builder's first pane: what can be bought, filtered as the player types."""

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input, Static

from campaigns.library_search import closeness
from tui.builder.draft import Draft, Ware
from tui.builder.wares import SHELVES, Wares
from tui.widgets.finder import Rows
from tui.widgets.unlaid import Unlaid
from warhost.rules.army import Hero, Troop

_FIGURES = 17  # columns to the right of a name
_BUTTON = 4


def cut(text: str, width: int, style: str = "") -> Content:
    """A player's text in exactly this many cells."""
    return Content.styled(text, style).truncate(max(width, 1), ellipsis=True, pad=True)


class Filter(Input, Unlaid):
    """It takes letters only, which leaves digits and signs free to give commands."""

    BINDINGS = [
        Binding("enter", "screen.buy", "Buy"),
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
        Binding("pageup", "move(-15)", show=False),
        Binding("pagedown", "move(15)", show=False),
        Binding("left", "turn(-1)", show=False),
        Binding("right", "turn(1)", "Kind", key_display="←→"),
        Binding("tab", "screen.other_pane", "Army"),
    ]

    def __init__(self, catalogue: "Catalogue") -> None:
        super().__init__(placeholder="Type a name, kind or language", max_length=60)
        self.catalogue = catalogue

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return bool(character and character.isprintable() and character not in "0123456789+=-*>?")

    def on_key(self, event: events.Key) -> None:
        if event.is_printable and not self.check_consume_key(event.key, event.character):
            event.prevent_default()

    def action_move(self, by: int) -> None:
        self.catalogue.rows.action_move(by)

    def action_turn(self, by: int) -> None:
        shown = SHELVES.index(self.catalogue.shelves.shelf)
        self.catalogue.show_shelf(SHELVES[(shown + by) % len(SHELVES)])


class Shelves(Widget):
    """The three tabs, with the number of matches on each."""

    DEFAULT_CSS = "Shelves { height: 1; pointer: pointer; text-wrap: nowrap; }"

    class Picked(Message):
        def __init__(self, shelf: str) -> None:
            super().__init__()
            self.shelf = shelf

    def __init__(self) -> None:
        super().__init__()
        self.labels: dict[str, str] = {}
        self.shelf = SHELVES[0]

    def render(self) -> Content:
        return Content("").join(
            Content.styled(label, "bold reverse $accent" if shelf == self.shelf else "$muted")
            for shelf, label in self.labels.items()
        )

    def on_click(self, event: events.Click) -> None:
        end = 0
        for shelf, label in self.labels.items():
            end += len(label)
            if event.x < end:
                self.post_message(self.Picked(shelf))
                return


class WareRows(Rows[Ware], can_focus=False):
    class Bought(Message):
        pass

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        if (index := event.y + self.scroll_offset.y) < len(self.items):
            self.choose(index)
            if event.chain > 1 or event.x >= self.scrollable_content_region.width - _BUTTON:
                self.post_message(self.Bought())


class Catalogue(Vertical):
    DEFAULT_CSS = """
    Catalogue > Filter { margin: 0 1; }
    Catalogue > WareRows { overflow-y: scroll; }
    Catalogue > #columns { padding-right: 6; color: $muted; text-align: right; }
    """

    class Browsed(Message):
        """The highlighted ware may have changed."""

    def __init__(self, draft: Draft, wares: Wares) -> None:
        super().__init__(id="catalogue", classes="pane")
        self.draft, self.wares = draft, wares
        self.border_title = "Bestiary"
        self.rows, self.shelves = WareRows(self._line), Shelves()
        self.filter = Filter(self)
        self.shelf = SHELVES[0]  # the one asked for; another shows while only it has the name typed

    def compose(self) -> ComposeResult:
        yield self.shelves
        yield self.filter
        yield Static(id="columns")
        yield self.rows

    def on_mount(self) -> None:
        self.refill()

    def on_click(self) -> None:
        self.filter.focus()

    def on_rows_moved(self, event: Rows.Moved) -> None:
        # Textual stops a message at the widget that caused it, which is often this one.
        event.stop()
        self.post_message(self.Browsed())

    def on_input_changed(self) -> None:
        self.refill(follow=True)

    def on_shelves_picked(self, event: Shelves.Picked) -> None:
        self.show_shelf(event.shelf)

    def show_shelf(self, shelf: str) -> None:
        self.shelf = shelf
        self.refill()

    def stock(self, troop: Troop) -> None:
        self.wares.stock(troop)
        self.show_shelf("Units")
        self.rows.choose(self.rows.items.index(troop))

    def refill(self, follow: bool = False) -> None:
        text = self.filter.value
        found = self.wares.matching(text)

        def named(shelf: str) -> bool:
            return any((closeness(ware.creature, text) or 0) < 3 for ware in found[shelf][:1])

        order = (self.shelf, *SHELVES) if follow else (self.shelf,)
        shelf = max(order, key=lambda each: (named(each), bool(found[each])))
        counts = {each: f" {len(found[each])}" if text.strip() else "" for each in SHELVES}
        self.shelves.labels, self.shelves.shelf = {each: f" {each}{counts[each]} " for each in SHELVES}, shelf
        self.shelves.refresh()
        columns = f"{'★' if shelf == 'Heroes' else 'XP'}    adds" if found[shelf] else "Nothing matches."
        if columns != (heads := self.query_one("#columns", Static)).content:
            heads.update(columns, layout=False)
        self.rows.show(found[shelf])

    def _line(self, ware: Ware, width: int) -> Content:
        draft = self.draft
        place = draft.find(ware)
        owned = draft.at(place) if place else None
        mark = f" ×{owned.count}" if isinstance(owned, Troop) else " ✓" if owned else ""
        if isinstance(ware, Hero):
            name, figure = ware.name, ware.leadership
        else:
            name, figure = ware.title if ware.mount else ware.creature.name, ware.xp
        affordable = draft.can_afford(ware)
        adds = f"+{draft.cost_of(ware):,}"
        figures = f"{figure:>5,} " if len(adds) < 8 and figure < 10_000 else " " * (13 - max(len(adds), 7))
        return Content.assemble(
            cut(name, width - _FIGURES - len(mark), "" if affordable else "$muted"),
            (mark, "bold $accent"),
            (f" {figures}", "$muted"),
            (f"{adds:>7}", "$good" if affordable else "$bad"),
            (" [+]", "$accent" if ware is self.rows.chosen else "$line"),
        )
