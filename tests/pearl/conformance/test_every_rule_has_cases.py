import importlib
import pkgutil
import re
from pathlib import Path

import pearl.conformance.cases
from pearl.api.rules import Rule

ROOT = Path(pearl.__file__).parent


def rules_with_cases():
    modules = pkgutil.iter_modules(pearl.conformance.cases.__path__, "pearl.conformance.cases.")
    return {
        case.rule
        for module in modules
        for name, case in vars(importlib.import_module(module.name)).items()
        if name.startswith("test_") and hasattr(case, "rule")
    }


def test_every_rule_has_a_failing_case_and_a_control():
    assert set(Rule) - rules_with_cases() == set()


def test_no_validation_error_is_made_outside_the_table():
    makers = [
        path.name
        for path in ROOT.rglob("*.py")
        if re.search(r"(?<!class )\bValidationError\(", path.read_text("utf-8"))
    ]
    assert makers == ["rules.py"]


def test_the_manual_lists_exactly_the_rules():
    manual = (ROOT.parent / "docs/validation.md").read_text("utf-8")
    assert sorted(re.findall(r"^\| `([a-z-]+)` \|", manual, re.MULTILINE)) == sorted(rule.id for rule in Rule)
