"""What `?` shows: the order in hand or what is under the cursor, then the keys and the marks on the map."""

from collections.abc import Iterator, Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Static

from tui.battle.desk import Desk
from tui.battle.panel import preview_lines
from tui.battle.wording import GROUND, condition_words, named
from tui.screens.base import GameDialog
from tui.themes import Palette
from tui.widgets.creature_card import CreatureCard
from tui.widgets.field_pieces import MARKS, mark
from warhost.engine.battle import Battle
from warhost.engine.commands import Challenge, Hide, Rally, Search
from warhost.engine.impacts import ENCLOSED
from warhost.engine.morale import checks_morale, morale_trial
from warhost.engine.pieces import Piece
from warhost.engine.squares import Square
from warhost.engine.supplies import uses_left
from warhost.rules.describe_effects import describe_status
from warhost.rules.rulebook import RULES


class Explain(GameDialog[None]):
    AUTO_FOCUS = "VerticalScroll"
    BINDINGS = [
        Binding("tab", "page", "Keys and marks", priority=True),
        Binding("r", "rules", "Rules"),
        Binding("question_mark,enter", "back", show=False),
    ]
    DEFAULT_CSS = """
    Explain .dialog { width: 80; padding: 0 1; }
    Explain VerticalScroll { height: auto; max-height: 85vh; }
    Explain CreatureCard { margin-bottom: 1; }
    """

    def __init__(
        self, battle: Battle, square: Square | None, keys: Sequence[tuple[str, str]], desk: Desk | None
    ) -> None:
        super().__init__()
        self.battle, self.square, self.keys, self.desk = battle, square, keys, desk
        self.pieces = battle.pieces_at(*square) if square else []
        self.title = self.pieces[0].title if self.pieces else "Explain"

    def body(self) -> ComposeResult:
        palette = self.game.palette
        with VerticalScroll():
            if self.desk is not None:
                yield Static(Text("\n").join(_order(self.desk, palette)), classes="subject")
            for piece in self.pieces:
                yield Static(Text("\n").join(_state(self.battle, piece, palette)), classes="subject")
                yield CreatureCard(piece.creature, named=False, classes="subject")
            if self.square is not None:
                yield Static(Text("\n").join(_ground(self.battle, self.square, palette)), classes="subject")
            legend = Static(Text("\n").join(self._legend(palette)), id="legend")
            legend.display = self.square is None
            yield legend

    def _legend(self, palette: Palette) -> Iterator[Text]:
        yield Text("KEYS", f"bold {palette.muted}")
        yield from (Text.assemble((f"{key:8}", palette.accent), does) for key, does in self.keys)
        yield Text("\nTHE MAP", f"bold {palette.muted}")
        for name, (_, _, meaning) in MARKS.items():
            yield Text.assemble((f"{mark(name, self.game.settings.ascii):8}", palette.accent), meaning)
        yield Text.assemble(
            ("K · ×   ", palette.accent), "a tenth of a unit: standing, fallen, about to fall"
        )
        yield Text.assemble(("† ?     ", palette.accent), "on the ground: where one fell, or was last seen")
        yield Text("Blue ground is in command range, pale in reach, red under threat, gold an objective.")

    def action_page(self) -> None:
        if self.square is not None:
            for widget in self.query(".subject, #legend"):
                widget.display = not widget.display

    def action_rules(self) -> None:
        self.game.show_rule(_rules_of(self.pieces[0])[0] if self.pieces else "B11")


def _order(desk: Desk, palette: Palette) -> Iterator[Text]:
    """The odds in full, and the rules behind them."""
    yield from (line.text for line in preview_lines(desk, palette, 72))
    action, preview = desk.step.act.action if desk.step else None, desk.preview
    outlooks = preview.outlooks if preview else ()
    throws = [throw for outlook in outlooks for throw in outlook.throws]
    bearing = {
        "B2": desk.stage.actor is not None and desk.stage.pieces[desk.stage.actor].role == "hero",
        "B3": desk.stage.actor is None,
        "U5": any(throw.kind == "defense" for throw in throws),
        "B5": any(throw.evaded for throw in throws),
        "U12": any(ENCLOSED[0] in throw.steps for throw in throws),
        "B6": any(outlook.wavers for outlook in outlooks),
        "B8": isinstance(action, Rally),
        "B9": isinstance(action, Challenge),
        "B13": isinstance(action, Hide | Search),
    }
    yield Text()
    yield from (_gist(number, palette) for number, bears in bearing.items() if bears)
    yield Text()


def _gist(number: str, palette: Palette) -> Text:
    return Text(f"{number}  {RULES[number].gist}", palette.muted)


def _rules_of(piece: Piece) -> list[str]:
    """The rules that bear on a piece now, the most pressing first."""
    bearing = {
        "B8": piece.state == "fleeing",
        "B7": piece.state == "surrendered",
        "B9": piece.duel is not None,
        "B13": piece.concealed,
        "B4": piece.host is not None,
        "B3": piece.dodging,
        "U6": piece.role == "unit",
        "B2": piece.role == "hero",
        "B5": True,
    }
    return [number for number, bears in bearing.items() if bears]


def _state(battle: Battle, piece: Piece, palette: Palette) -> Iterator[Text]:
    facts = [f"{piece.hp}/{piece.max_hp} HP" + f" and {piece.temp_hp} temporary" * bool(piece.temp_hp)]
    facts += condition_words(battle, piece)
    if checks_morale(piece):
        facts.append(f"passes a morale check {morale_trial(battle, piece).chance():.0%}")
    if piece.concentrating:
        facts.append("concentrating")
    if any(piece.slots):
        facts.append(f"slots left {'/'.join(map(str, piece.slots))}")
    yield Text.assemble(named(piece, palette), "  ", ", ".join(facts), style="bold")
    if spent := [each.name for each in piece.profile.powers if uses_left(piece, each) == 0]:
        yield Text(f"Spent for now: {', '.join(spent)}")
    for lasting in piece.statuses:
        yield Text(f"{lasting.status.name}: {describe_status(lasting.status)}", palette.accent)
    yield from (_gist(_rules_of(piece)[0], palette), Text())


def _ground(battle: Battle, square: Square, palette: Palette) -> Iterator[Text]:
    terrain = battle.board.terrain_at(*square)
    yield Text.assemble((terrain.capitalize(), "bold"), f": {GROUND[terrain] or 'no hindrance'}.")
    if "difficult" in GROUND[terrain]:
        yield Text("A step on difficult ground costs 10 feet of movement.", palette.muted)
    for zone, squares in battle.zones:
        if battle.board.grid.has(squares, *square):
            yield Text(f"{zone.action.name} lingers here until round {zone.last_round}.", palette.accent)
    if battle.opening.light == "night":
        yield Text("At night a piece sees 30 feet, or as far as its darkvision.", palette.muted)
