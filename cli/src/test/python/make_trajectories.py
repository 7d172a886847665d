"""Writes trajectories.h5 with h5py. As ManiSkill's, its episodes have one more observation than actions."""

from pathlib import Path

import h5py
import numpy as np

with h5py.File(Path(__file__).parent.parent / "resources/trajectories.h5", "w", libver="latest") as file:
    for number in range(4):
        file[f"traj_{number}/actions"] = np.full((3, 2), number, "f4")
        file[f"traj_{number}/states"] = np.zeros((4, 2), "f4")
        file[f"traj_{number}/rgb"] = np.full((3, 2, 2, 3), 0.5 if number == 0 else 1, "f4")
        file[f"even_{number}/actions"] = file[f"traj_{number}/actions"]
        file[f"even_{number}/rgb"] = file[f"traj_{number}/rgb"]
