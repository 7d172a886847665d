"""Writes the names of Rerun's archetypes and components, as `rerun-sdk` has them."""

import sys
from pathlib import Path

import attrs
import rerun
from rerun.blueprint import archetypes as blueprint

TABLE = Path(__file__).resolve().parents[2] / "main/resources/io/sluice/writer/rerun/internal/chunk/archetypes.txt"
LAYOUT = ["ContainerBlueprint", "PanelBlueprint", "TimePanelBlueprint", "ViewBlueprint", "ViewContents", "ViewportBlueprint"]
# A tensor is a union, which is read as a struct. Rerun would not know it again.
UNIONS = {"TensorData"}


def line_of(archetype: type) -> str:
    batches = {field.name: field.type.removesuffix(" | None") for field in attrs.fields(archetype)}
    scope = vars(sys.modules[archetype.__module__])
    types = {field: eval(batch, scope)._COMPONENT_TYPE.removeprefix("rerun.components.") for field, batch in batches.items()}
    return " ".join([archetype.__name__] + [f"{field}:{name}" for field, name in types.items() if name not in UNIONS])


def main() -> None:
    archetypes = [getattr(rerun.archetypes, name) for name in sorted(rerun.archetypes.__all__)]
    archetypes += [getattr(blueprint, name) for name in LAYOUT]
    lines = [f"# Made by make_archetypes.py from Rerun {rerun.__version__}."] + [line_of(each) for each in archetypes]
    TABLE.write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
