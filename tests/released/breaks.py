"""Which changes to the public surface would stop a program or a backend that was written for a release."""

POSITIONAL = ("positional_only", "positional_or_keyword")
VARIADIC = ("var_positional", "var_keyword")


def breaks(released, current):
    """One line for each. Both arguments are as `surface.surface` gives them."""
    found = []
    for path, promises in released.items():
        if path not in current:
            found.append(f"{path}: is gone")
            continue
        for aspect, old in promises.items():
            new = current[path].get(aspect)
            if aspect == "field":  # It may become a property. Its place is among the class's parameters.
                continue
            check = CHECKS.get(aspect, _changed) if new is not None else _changed
            found += [f"{path}: {aspect}: {fault}" for fault in check(old, new)]
    return found


def _changed(old, new):
    if old != new:
        yield f"was {old}, and is {new}"


def _lost(old, new):
    return (f"{name} is gone" for name in old if name not in new)


def _gained(old, new):
    return (f"{name} is new" for name in new if name not in old)


def _parameters(old, new):
    successors = [_successor(place, parameter, new) for place, parameter in enumerate(old)]
    for (name, kind, *default), successor in zip(old, successors, strict=True):
        if successor is None:
            yield f"{name} is gone, has moved, or is no longer {kind}"
        elif default and default != successor[2:]:
            yield f"{name} no longer has the default {default[0]}"
    for parameter in new:
        name, kind, *default = parameter
        if parameter not in successors and kind not in VARIADIC and not default:
            yield f"{name} is new, and has no default"


def _successor(place, parameter, new):
    """The parameter that takes every argument that the old one took."""
    name, kind, *_ = parameter
    for new_place, candidate in enumerate(new):
        new_name, new_kind, *_ = candidate
        fits = {
            "positional_only": new_kind in POSITIONAL and new_place == place,
            "positional_or_keyword": (new_name, new_kind, new_place) == (name, kind, place),
            "var_positional": (new_kind, new_place) == (kind, place),
            "keyword_only": new_name == name and new_kind in (kind, "positional_or_keyword"),
            "var_keyword": new_kind == kind,
        }
        if fits[kind]:
            return candidate
    return None


def _arguments(old, new):
    if len(new) < len(old) or any(each["required"] for each in new[len(old) :]):
        yield f"there were {len(old)}, and are {len(new)}"
    for place, (was, now) in enumerate(zip(old, new, strict=False), 1):
        if now["required"] > was["required"] or now["many"] < was["many"]:
            yield f"number {place} was {was}, and is {now}"


CHECKS = {"parameters": _parameters, "arguments": _arguments, "required": _gained, "caught_as": _lost}
"""Every other aspect must stay as it is."""
