"""What a newer OpenAPI contract has lost or narrowed of an older one. Additions are never faults."""

import re

from tests.contract.schema_changes import SchemaChanges, Use, resolve

METHODS = ("get", "put", "post", "delete", "patch", "head", "options")


def breaking_changes(old, new):
    """One sentence for each, starting with its place."""
    return sorted(set(_Comparison(old, new).faults()))


def operations(contract):
    """By "METHOD path", each with the parameters and the security that it inherits."""
    return {
        f"{method.upper()} {path}": {"security": contract.get("security", [])}
        | item[method]
        | {"parameters": [*item.get("parameters", ()), *item[method].get("parameters", ())]}
        for path, item in contract["paths"].items()
        for method in METHODS
        if method in item
    }


def error_codes(response):
    return set(re.findall(r"`(\w+)`", response.get("description", "")))


def _lost(where, kind, old, new):
    return [f"{where}: lost the {kind} {name}" for name in old if name not in new]


def _shared(old, new):
    return [(name, old[name], new[name]) for name in old if name in new]


def _ways_in(operation):
    """Each set of credentials that the operation takes."""
    return {" and ".join(sorted(way)) or "without credentials" for way in operation["security"] or [{}]}


def _parameters(contract, operation):
    listed = [resolve(contract, each) for each in operation["parameters"]]
    return {
        f"{each['name'].lower() if each['in'] == 'header' else each['name']} in {each['in']}": each
        for each in listed
    }


def _headers(contract, response):
    return {name.lower(): resolve(contract, each) for name, each in response.get("headers", {}).items()}


def _without_description(node):
    return {word: value for word, value in node.items() if word != "description"}


def _schema_names(contract, node, found):
    """Add to `found` every named schema that `node` leads to."""
    if isinstance(node, dict) and (reference := node.get("$ref")) and reference not in found:
        found.add(reference)
        _schema_names(contract, resolve(contract, node), found)
    if isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            _schema_names(contract, child, found)
    return found


class _Comparison:
    def __init__(self, old, new):
        self.old = old
        self.new = new
        self.requests = SchemaChanges(old, new, Use.REQUEST)
        self.answers = SchemaChanges(old, new, Use.ANSWER)

    def faults(self):
        old, new = operations(self.old), operations(self.new)
        yield from _lost("paths", "operation", old, new)
        for where, was, now in _shared(old, new):
            yield from _lost(where, "operation id", [was["operationId"]], [now.get("operationId")])
            yield from _lost(where, "way in", _ways_in(was), _ways_in(now))
            yield from self._parameters(where, was, now)
            yield from self._body(where, was, now)
            yield from _lost(where, "status", was["responses"], now["responses"])
            for status, before, after in _shared(was["responses"], now["responses"]):
                before, after = resolve(self.old, before), resolve(self.new, after)
                yield from self._response(f"{where} {status}", before, after)
                if status >= "400":
                    yield from _lost(f"{where} {status}", "code", error_codes(before), error_codes(after))
        yield from self._components(list(old.values()))

    def _parameters(self, where, was, now):
        old, new = _parameters(self.old, was), _parameters(self.new, now)
        yield from _lost(where, "parameter", old, new)
        for name, before, after in _shared(old, new):
            yield from self.requests.faults(before["schema"], after["schema"], f"{where} {name}")
        for name, parameter in new.items():
            if parameter.get("required") and not old.get(name, {}).get("required"):
                yield f"{where} {name}: now required"

    def _body(self, where, was, now):
        old, new = (
            resolve(self.old, was.get("requestBody", {})),
            resolve(self.new, now.get("requestBody", {})),
        )
        if new.get("required") and not old.get("required"):
            yield f"{where} body: now required"
        yield from self._content(f"{where} body", old, new, self.requests)

    def _response(self, where, was, now):
        yield from self._content(where, was, now, self.answers)
        old, new = _headers(self.old, was), _headers(self.new, now)
        yield from _lost(where, "header", old, new)
        for name, before, after in _shared(old, new):
            yield from self.answers.faults(before["schema"], after.get("schema", True), f"{where} {name}")
            if before.get("required") and not after.get("required"):
                yield f"{where} {name}: now optional"
        yield from self._unchanged(where, "link", was.get("links", {}), now.get("links", {}))

    def _content(self, where, was, now, changes):
        old, new = was.get("content", {}), now.get("content", {})
        yield from _lost(where, "media type", old, new)
        for _, before, after in _shared(old, new):
            yield from changes.faults(before.get("schema", True), after.get("schema", True), where)

    def _unchanged(self, where, kind, old, new):
        yield from _lost(where, kind, old, new)
        for name, before, after in _shared(old, new):
            if _without_description(resolve(self.old, before)) != _without_description(
                resolve(self.new, after)
            ):
                yield f"{where}: changed the {kind} {name}"

    def _components(self, old_operations):
        old, new = self.old["components"], self.new["components"]
        yield from self._unchanged(
            "components", "scheme", old["securitySchemes"], new.get("securitySchemes", {})
        )
        yield from _lost("components", "schema", old["schemas"], new["schemas"])
        # Generated clients name their types after the schemas, so each name must also keep its meaning.
        requests = [[each["parameters"], each.get("requestBody")] for each in old_operations]
        answers = [each["responses"] for each in old_operations]
        for changes, uses in ((self.requests, requests), (self.answers, answers)):
            for reference in _schema_names(self.old, uses, set()):
                if (name := reference.rpartition("/")[2]) in new["schemas"]:
                    yield from changes.faults({"$ref": reference}, {"$ref": reference}, name)
