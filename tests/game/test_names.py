import ast
from collections import defaultdict

from tests.support.processes import REPOSITORY


def test_no_two_classes_of_game_have_one_name():
    homes = defaultdict(list)
    for path in (REPOSITORY / "game").rglob("*.py"):
        for node in ast.parse(path.read_bytes()).body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                homes[node.name].append(path.relative_to(REPOSITORY).as_posix())
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}
