import ast

import contents
import project


def imports_of(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


def test_nothing_that_the_app_imports_however_late_is_left_out_of_the_package():
    sources = (path.read_text(encoding="utf-8") for path in (project.ROOT / "tracker").rglob("*.py"))
    imported = {name.partition(".")[0] for source in sources for name in imports_of(source)}
    assert {"tomllib", "python_calamine"} <= imported
    assert imported.isdisjoint(contents.excluded_modules())
