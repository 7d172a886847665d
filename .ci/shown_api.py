"""Fails on each break in japicmp's reports that touches a name which a release's manual or examples show.

Usage: shown_api.py RELEASED_SOURCE REPORT.xml...
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree


def key_of(name: str) -> str:
    """The manual shows maxRows, and so also the constant MAX_ROWS."""
    return name.replace("_", "").lower()


def words_in(release: Path) -> set[str]:
    pages = [release / "README.md", *release.glob("docs/*.md"), *release.glob("examples/**/src/**/*.java")]
    return {word for page in pages for word in re.findall(r"\w+", page.read_text(encoding="utf-8"))}


def closed_interfaces(release: Path) -> set[str]:
    """Those that may gain methods, since their Javadoc tells users not to implement them."""
    return {source.stem for source in release.glob("**/src/main/java/**/*.java")
            if "Only Sluice implements" in source.read_text(encoding="utf-8")}


def breaks_of(element: ElementTree.Element) -> list[str]:
    changes = element.findall("compatibilityChanges/compatibilityChange")
    # Giving an abstract method a default breaks nobody (JLS, "Interface Method Declarations"), though japicmp says so.
    return [change.attrib["type"] for change in changes
            if change.get("type") != "METHOD_ABSTRACT_NOW_DEFAULT"
            and "false" in (change.get("binaryCompatible"), change.get("sourceCompatible"))]


def only_drops_bounds(member: ElementTree.Element) -> bool:
    """Every call still compiles and links. Only an implementation would have to follow."""
    templates = member.findall("genericTemplates/genericTemplate")
    return breaks_of(member) == ["CLASS_GENERIC_TEMPLATE_CHANGED"] and all(
        template.get("changeStatus") in ("MODIFIED", "UNCHANGED") and template.get("newType") == "java.lang.Object"
        and not template.findall("newInterfaceTypes/*") for template in templates)


def shown_breaks(report: Path, words: set[str], closed: set[str]) -> Iterator[str]:
    keys = {key_of(word) for word in words}
    for type_ in ElementTree.parse(report).iterfind("classes/class"):
        name = type_.attrib["fullyQualifiedName"]
        is_shown = re.split(r"[.$]", name)[-1] in words
        if not is_shown and type_.get("changeStatus") == "REMOVED":
            continue  # A shown member that gave or took it has changed too, and is reported.
        if is_shown:
            for part in [type_, *type_.findall("superclass"), *type_.findall("interfaces/interface")]:
                yield from (f"{name}: {change}" for change in breaks_of(part))
        for member in (found for kind in ("method", "field", "constructor") for found in type_.iterfind(f"{kind}s/{kind}")):
            # A new abstract method breaks every implementation. A shown member may be reached without naming its type.
            is_new = member.get("changeStatus") == "NEW"
            if (is_new or only_drops_bounds(member)) and name.rpartition(".")[2] in closed:
                continue
            if is_shown if is_new or member.tag == "constructor" else key_of(member.attrib["name"]) in keys:
                yield from (f"{name}.{member.attrib['name']}: {change}" for change in breaks_of(member))


def main() -> int:
    words, closed = words_in(Path(sys.argv[1])), closed_interfaces(Path(sys.argv[1]))
    reports = [Path(name) for name in sys.argv[2:]]
    found = [line for report in reports for line in shown_breaks(report, words, closed)]
    print("\n".join([*found, f"{len(found)} breaks of the released API in {len(reports)} modules"]))
    return int(bool(found) or not reports)


if __name__ == "__main__":
    sys.exit(main())
