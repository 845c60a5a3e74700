"""The sounds, and their mute."""

from playwright.sync_api import expect

from tests.web.visitor import WINNABLE, address

LISTEN = """
    window.notes = [];
    OscillatorNode.prototype.start = function (when) {
        notes.push(this.frequency.value);
        AudioScheduledSourceNode.prototype.start.call(this, when);
    };
"""


def heard(visitor):
    return tuple(visitor.page.evaluate("notes.splice(0)"))


def test_a_move_a_deal_and_a_win_each_have_a_sound_and_the_mute_is_remembered(visit, solution):
    visitor = visit(address(1), script=LISTEN)
    visitor.has_made(0)
    sounds = []
    for count, move in enumerate(["2C-2", "deal"], 1):
        visitor.tap(move)
        visitor.has_made(count)
        sounds.append(heard(visitor))
    visitor.takes_over(WINNABLE, solution[:-1])
    assert not heard(visitor)
    visitor.play(solution[-1:])
    sounds.append(heard(visitor))
    assert all(sounds)
    assert len(set(sounds)) == 3

    visitor.button("Mute").click()
    visitor.does("Undo", len(solution) - 1)
    assert not heard(visitor)
    visitor.page.reload()
    expect(visitor.button("Mute")).to_have_attribute("aria-pressed", "true")
    visitor.does("Redo", len(solution))
    assert not heard(visitor)
    visitor.press("m")
    visitor.does("Undo", len(solution) - 1)
    assert heard(visitor) == sounds[0]
