"""Lists what a release offers. `python -m tests.released.listing` prints its public names."""

import ast
import re
from pathlib import Path


def public_names(package):
    """Yield a line for each public constant, function, class and method, as the source has it."""
    for path in sorted(package.rglob("*.py")):
        parts = path.relative_to(package.parent).with_suffix("").parts
        if "versions" not in parts and parts[-1] not in {"env", "__main__"}:
            module = ".".join(parts).removesuffix(".__init__")
            yield from _members(f"{module}:", ast.parse(path.read_text("utf-8")).body)


def _members(prefix, nodes):
    for node in nodes:
        if isinstance(node, ast.Assign | ast.AnnAssign) and prefix.endswith(":"):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            names = [name.id for name in ast.walk(target) if isinstance(name, ast.Name)]
            if not isinstance(target, ast.Attribute):
                yield from (prefix + name for name in names if name[0] != "_" and name != "log")
        elif getattr(node, "name", "_").startswith("_"):
            continue
        elif isinstance(node, ast.ClassDef):
            yield prefix + node.name + _constructor(node, nodes)
            yield from _members(f"{prefix}{node.name}.", node.body)
        elif any(ast.unparse(each) == "property" for each in node.decorator_list):
            yield prefix + node.name
        else:
            kind = "async " if isinstance(node, ast.AsyncFunctionDef) else ""
            yield f"{kind}{prefix}{node.name}({_parameters(node.args)})"


def _constructor(node, siblings):
    bases = list(map(ast.unparse, node.bases))
    parents = [each for each in siblings if getattr(each, "name", None) in bases]
    fields = [
        each.target.id + "=..." * bool(each.value)
        for owner in (*parents, node)
        for each in owner.body
        if isinstance(each, ast.AnnAssign)
        and not re.search(r"init=False|ClassVar", ast.unparse(each))
    ]
    if fields and "Protocol" not in bases:
        by_keyword = any("kw_only=True" in ast.unparse(each) for each in node.decorator_list)
        return f"({', '.join(['*'] * by_keyword + fields)})"
    for each in node.body:
        if getattr(each, "name", None) == "__init__":
            return f"({_parameters(each.args).removeprefix('self, ').removeprefix('self')})"
    return ""


def _parameters(arguments):
    """Leave out the annotations, and give each default as `...`."""
    for node in ast.walk(arguments):
        if isinstance(node, ast.arg):
            node.annotation = None
    arguments.defaults = [ast.Constant(...) for _ in arguments.defaults]
    arguments.kw_defaults = [default and ast.Constant(...) for default in arguments.kw_defaults]
    return ast.unparse(arguments)


if __name__ == "__main__":
    print(*public_names(Path("bot")), sep="\n")
