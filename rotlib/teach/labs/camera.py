"""How a scene is seen. camera.js does the same, for a view that the reader can orbit."""

import numpy as np
from numpy.typing import ArrayLike

from rotlib._arrays import Array
from rotlib.conversions import from_euler, to_matrix
from rotlib.teach.labs.scene import Scene

EYE_DISTANCE = 6  # in units of the scene's reach


def _axes(scene: Scene) -> Array:
    return to_matrix(from_euler((scene.camera[1], scene.camera[0], 0), degrees=True))


def seen(scene: Scene, points: ArrayLike) -> Array:
    """Points along the camera's right, up and forward, in units of the scene's reach."""
    return np.asarray(points) @ _axes(scene) / scene.reach


def flattened(seen: Array) -> Array:
    """Right and up from the picture's centre, in units of half its shorter side."""
    return seen[..., :2] * EYE_DISTANCE / np.maximum(EYE_DISTANCE + seen[..., 2:], 0.5)


def ray_through(scene: Scene, flat: ArrayLike) -> Array:
    """The origin and direction of the ray through that place in the picture."""
    ray = np.array([(0, 0, -EYE_DISTANCE), (*np.asarray(flat), EYE_DISTANCE)])
    return scene.reach * ray @ _axes(scene).T
