from pathlib import Path

import pytest
import rulewright

ROOT = Path(__file__).parents[2]
GAME = """\
id: Moon_Well
version: "2.1"
kinds:
  boon: {any_of: [feat, charm]}
  charm: {choices: {worn: bool}}
  feat:
    fields:
      cost: number
      needs: {type: list of feat, default: []}
      from: optional text
entries:
  charm: {salt: {}}
  feat:
    owl_eye: {name: "Owl's Eye", cost: 4.5, formerly: [night_eye], from: "${x}` \\u2028</script>"}
    "1984": {cost: 2, needs: [owl_eye], choices: {foe: {type: text, text: Whom you watch.}}}
sections: {feats: {pick: feat, quantity: true}}
budgets: {points: {allowed: 5}}
stages: {creation: {buy: {feats: {pay: {points: this.cost}}}}}
"""


@pytest.fixture(scope="session")
def generated(tmp_path_factory):
    """A build of `Moon_Well`, the main book, and of `caravan`."""
    folder = tmp_path_factory.mktemp("project")
    (folder / "game.yaml").write_text(GAME, "utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        assert rulewright.build("game.yaml", ROOT / "tests/js/games/caravan.yaml").ok
    return folder / "generated"
