"""Writes recordings with `rerun-sdk` itself, for the reader's tests."""

from pathlib import Path

import numpy as np
import rerun as rr
import rerun.blueprint as rrb

RESOURCES = Path(__file__).resolve().parent.parent / "resources"


def main() -> None:
    with rr.RecordingStream("fixture", recording_id="first", send_properties=False) as recording:
        recording.save(RESOURCES / "sdk.rrd", default_blueprint=rrb.Blueprint(rrb.Spatial3DView()))
        recording.log("world/robot arm", rr.Boxes3D(half_sizes=[[1, 2, 3]]), static=True)
        recording.send_columns(
            "world/robot arm",
            [rr.TimeColumn("step", sequence=[1, 2]), rr.TimeColumn("elapsed", duration=[0.5, 1.5]),
             rr.TimeColumn("clock", timestamp=np.array([10**18, 10**18 + 1], "datetime64[ns]"))],
            rr.Transform3D.columns(translation=[[1, 2, 3], [4, 5, 6]]))
        recording.send_columns("points", [rr.TimeColumn("step", sequence=[1, 2])],
                               rr.Points3D.columns(positions=[[0, 0, 1], [0, 0, 2], [0, 0, 3]]).partition([2, 1]))
        recording.log("camera", rr.EncodedImage(contents=b"\x89PNG", media_type="image/png"), static=True)
        recording.log("tensor", rr.Tensor(np.array([[1, 2]], np.int16)), static=True)
        recording.log("own", rr.AnyValues(mood=["calm"]), static=True)
    with rr.RecordingStream("fixture", recording_id="second", send_properties=False) as recording:
        recording.save(RESOURCES / "second.rrd")
        recording.log("note", rr.TextDocument("another"), static=True)


if __name__ == "__main__":
    main()
