"""One function as the two cases of a validation rule: the call that breaks it, and its control."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeAlias

import pytest

import pearl
from pearl.api import ValidationError, WindowSpec
from pearl.api.rules import Rule
from pearl.backends.null.backend import NULL_INFO, NullBackend
from pearl.conformance.harness import Harness

RuleCase: TypeAlias = Callable[[Harness, bool], None]


def breaks(rule: Rule, *mentions: str) -> Callable[[RuleCase], RuleCase]:
    """Run a case twice: `broken`, to raise `rule` with all the `mentions` in its message, and not, to pass.

    The two runs should differ as little as they can: best is one step to each side of a boundary.
    """

    def decorate(body: RuleCase) -> RuleCase:
        @pytest.mark.parametrize("broken", [True, False], ids=["broken", "control"])
        def case(gpu: Harness, broken: bool) -> None:
            if not broken:
                body(gpu, False)
                return
            with pytest.raises(ValidationError) as caught:
                body(gpu, True)
            assert caught.value.rule == rule.id, caught.value
            assert [text for text in mentions if text not in str(caught.value)] == [], caught.value

        vars(case)["rule"] = rule
        return case

    return decorate


def null_harness(gpu: Harness, **features: bool) -> Harness:
    """A null device with a surface, for the rules that the device under test may have no way to break."""
    flags: dict[str, Any] = {name: features.pop(name) for name in list(features) if hasattr(NULL_INFO, name)}
    backend = NullBackend(replace(NULL_INFO, features=replace(NULL_INFO.features, **features), **flags))
    return gpu.own(Harness(gpu.own(pearl.create_device(backend, window=WindowSpec())), backend))
