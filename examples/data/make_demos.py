"""Writes demos.hdf5 beside itself: two made-up demonstrations of a robot arm. Needs h5py."""

from pathlib import Path

import h5py
import numpy as np

with h5py.File(Path(__file__).with_name("demos.hdf5"), "w", libver="latest") as file:
    for number, steps in enumerate((3, 4)):
        demo = file.create_group(f"data/demo_{number}")
        ramp = np.arange(steps, dtype="f4")[:, None]
        demo["actions"] = ramp * [0.5, -0.25]
        demo["obs/joint_pos"] = ramp + [0, 1, 2]
        demo["obs/gripper_qpos"] = ramp / 8
        demo["obs/agentview_image"] = np.arange(steps * 12, dtype="u1").reshape(steps, 2, 2, 3)
