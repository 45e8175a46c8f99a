"""What a newer JSON Schema has lost of an older one, by meaning rather than by text.

Both are first flattened into alternatives: one for each member of a union, each type and each value of an enum.
"""

from enum import Enum
from itertools import product

from jsonschema import Draft202012Validator

LOWER_BOUNDS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
UPPER_BOUNDS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
OTHER_LIMITS = ("pattern", "format", "multipleOf", "uniqueItems", "contentMediaType")
PARTS = ("items", "additionalProperties", "propertyNames", "contentSchema")
JSON_TYPES = {
    type(None): "null",
    bool: "boolean",
    int: "integer",
    float: "number",
    str: "string",
    list: "array",
    dict: "object",
}


class Use(Enum):
    REQUEST = "must accept all that it accepted"
    ANSWER = "must promise all that it promised"


def resolve(contract, node):
    """What a `$ref` points at, or else the node itself."""
    while "$ref" in node:
        steps, node = node["$ref"].split("/")[1:], contract
        for step in steps:
            node = node[step]
    return node


def alternatives(contract, schema):
    """Schemas without `$ref`, unions, `enum` or a list of types at their top, which together mean the same."""
    if isinstance(schema, bool):
        return [{}] if schema else []
    rest = dict(schema)
    choices = [alternatives(contract, part) for part in rest.pop("allOf", ())]
    if "$ref" in rest:
        choices.append(alternatives(contract, resolve(contract, {"$ref": rest.pop("$ref")})))
    for union in (rest.pop(word) for word in ("anyOf", "oneOf") if word in rest):
        choices.append([each for member in union for each in alternatives(contract, member)])
    if isinstance(rest.get("type"), list):
        choices.append([{"type": kind} for kind in rest.pop("type")])
    if "enum" in rest:
        choices.append([{"const": value} for value in rest.pop("enum")])
    return [merged for parts in product([rest], *choices) if (merged := _intersection(parts)) is not None]


def _intersection(parts):
    """One schema that says what all the parts say, or None if nothing can satisfy them."""
    for part in parts:
        if "const" in part or part.get("type") == "null":
            value = part.get("const")
            allowed = all(_allows(each, value) for each in parts)
            return {"type": JSON_TYPES[type(value)], "const": value} if allowed else None
    merged = {}
    for part in parts:
        for word, value in part.items():
            merged[word] = _both(word, merged[word], value) if word in merged else value
    return merged if merged.get("type", True) else None


def _allows(schema, value):
    if schema.keys() == {"type", "const"}:  # nearly every case, and the validator is slow
        return (schema["type"], schema["const"]) == (JSON_TYPES[type(value)], value)
    return Draft202012Validator(schema).is_valid(value)


def _both(word, first, second):
    if word == "type" and first != second:
        return "integer" if {first, second} == {"integer", "number"} else None
    if word == "required":
        return [*first, *second]
    if word == "properties":
        return (
            first | second | {name: {"allOf": [first[name], second[name]]} for name in first.keys() & second}
        )
    if word in LOWER_BOUNDS + UPPER_BOUNDS:
        return max(first, second) if word in LOWER_BOUNDS else min(first, second)
    return second


class SchemaChanges:
    """Compares schemas of two contracts, for one use. Each fault is a sentence that starts with its place."""

    def __init__(self, old_contract, new_contract, use):
        self.old_contract = old_contract
        self.new_contract = new_contract
        self.use = use
        self.known_faults = {}

    def faults(self, old, new, where):
        if old == new and "$ref" not in repr(old):
            return []
        references = (_only_reference(old), _only_reference(new))
        if None in references:
            return self._union_faults(old, new, where)
        if references not in self.known_faults:
            self.known_faults[references] = []  # for a schema that holds itself
            self.known_faults[references] = self._union_faults(old, new, references[0].rpartition("/")[2])
        return self.known_faults[references]

    def _union_faults(self, old, new, where):
        olds, news = alternatives(self.old_contract, old), alternatives(self.new_contract, new)
        faults = self._default_faults(old, new, where)
        for was in olds:
            rivals = [self._member_faults(was, now, where) for now in news if self._may_stand_for(was, now)]
            if rivals:
                faults += min(rivals, key=len)
            elif self.use is Use.REQUEST or was.get("type") != "null":
                faults.append(f"{where}: lost {_describe(self.old_contract, was)}")
        if self.use is Use.ANSWER:
            for now in news:
                faults += self._new_answer_faults(olds, now, where)
        return faults

    def _default_faults(self, old, new, where):
        was, now = (each.get("default") if isinstance(each, dict) else None for each in (old, new))
        changed = self.use is Use.REQUEST and was is not None and now != was
        return [f"{where}: the default was {was!r}, and is {now!r}"] if changed else []

    def _new_answer_faults(self, olds, now, where):
        """An answer may gain a value of an enum or a tagged member of a union, but not another type."""
        rivals = [self._member_faults(was, now, where) for was in olds if self._may_stand_for(was, now)]
        if rivals:
            return min(rivals, key=len)
        tagged = "const" in now or _tags(self.new_contract, now)
        if tagged and any(was.get("type") == now.get("type") for was in olds):
            return []
        return [f"{where}: may now be {_describe(self.new_contract, now)}"]

    def _may_stand_for(self, was, now):
        narrow, wide = (was, now) if self.use is Use.REQUEST else (now, was)
        if "const" in narrow:
            return _allows(wide, narrow["const"])
        kinds = (narrow.get("type"), wide.get("type"))
        if "const" in wide or not (kinds[1] in (kinds[0], None) or kinds == ("integer", "number")):
            return False
        old_tags, new_tags = _tags(self.old_contract, was), _tags(self.new_contract, now)
        return all(old_tags[name] == new_tags[name] for name in old_tags.keys() & new_tags)

    def _member_faults(self, was, now, where):
        if "const" in was or "const" in now:
            return []
        faults = [f"{where}: {fault}" for fault in self._limit_faults(was, now)]
        for word in PARTS:
            # An answer may always gain fields.
            closed_answer = self.use is Use.ANSWER and was.get(word) is False
            if (word in was or word in now) and not closed_answer:
                faults += self.faults(was.get(word, True), now.get(word, True), f"{where}[{word}]")
        for index, item in enumerate(was.get("prefixItems", ())):
            item_now = dict(enumerate(now.get("prefixItems", ()))).get(index, now.get("items", True))
            faults += self.faults(item, item_now, f"{where}[{index}]")
        return faults + self._field_faults(was, now, where)

    def _limit_faults(self, was, now):
        narrow, wide = (was, now) if self.use is Use.REQUEST else (now, was)
        exclusions = ("not",) if self.use is Use.REQUEST else ()
        for word in (*LOWER_BOUNDS, *UPPER_BOUNDS, *OTHER_LIMITS, *exclusions):
            if word in wide and not _implies(word, narrow.get(word), wide[word]):
                yield f"{word} was {was.get(word)}, and is {now.get(word)}"

    def _field_faults(self, was, now, where):
        faults, fields = [], now.get("properties", {})
        for name, field in was.get("properties", {}).items():
            if name in fields:
                faults += self.faults(field, fields[name], f"{where}.{name}")
            else:
                faults.append(f"{where}.{name}: lost")
        required_then, required_now = set(was.get("required", ())), set(now.get("required", ()))
        if self.use is Use.REQUEST:
            return faults + [f"{where}.{name}: now required" for name in sorted(required_now - required_then)]
        return faults + [f"{where}.{name}: now optional" for name in sorted(required_then - required_now)]


def _only_reference(schema):
    return schema["$ref"] if isinstance(schema, dict) and schema.keys() == {"$ref"} else None


def _implies(word, narrow, wide):
    """Whether a value within the limit `narrow`, or None for no limit, is always within `wide`."""
    if narrow is None:
        return wide is False or (wide == 0 and word in ("minLength", "minItems", "minProperties"))
    if word in LOWER_BOUNDS:
        return narrow >= wide
    if word in UPPER_BOUNDS:
        return narrow <= wide
    return narrow == wide or wide is False


def _tags(contract, schema):
    """The fields that can have only one value, and so tell the members of a union apart."""
    fields = {name: resolve(contract, field) for name, field in schema.get("properties", {}).items()}
    values = {
        name: [field["const"]] if "const" in field else field.get("enum", ())
        for name, field in fields.items()
    }
    return {name: only[0] for name, only in values.items() if len(only) == 1}


def _describe(contract, schema):
    if schema.get("const") is not None:
        return f"the value {schema['const']!r}"
    tags = _tags(contract, schema)
    return f"the member {tags}" if tags else schema.get("type", "any value")
