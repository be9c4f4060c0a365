// How a scene is seen. It matches camera.py, and adds the reader's orbit and zoom.
import { clamp } from "./canvas.js";

/** @typedef {{yaw: number, pitch: number, zoom: number}} Orbit */
/** @typedef {ReturnType<typeof cameraFor>} Camera */

export const EYE_DISTANCE = 6; // in units of the scene's reach

/**
 * @param {{camera: number[], reach: number}} scene
 * @param {Orbit} orbit
 * @param {{width: number, height: number}} sheet
 */
export function cameraFor({ camera, reach }, orbit, { width, height }) {
  const yaw = ((camera[0] + orbit.yaw) * Math.PI) / 180;
  const pitch = (clamp(camera[1] + orbit.pitch, -90, 90) * Math.PI) / 180;
  const [sy, cy, sp, cp] = [Math.sin(yaw), Math.cos(yaw), Math.sin(pitch), Math.cos(pitch)];
  // Of a Unity camera at Euler(pitch, yaw, 0).
  const [right, up, forward] = [[cy, 0, -sy], [sy * sp, cp, cy * sp], [sy * cp, -sp, cy * cp]];
  const focus = (EYE_DISTANCE * orbit.zoom * Math.min(width, height)) / 2;
  return {
    /** Each point along right, up and forward, and its x and y in pixels. @param {Float32Array} points */
    project(points) {
      const [seen, flat] = [new Float32Array(points.length), new Float32Array(points.length)];
      for (let i = 0; i < points.length; i += 3) {
        const x = points[i] / reach, y = points[i + 1] / reach, z = points[i + 2] / reach;
        seen[i] = right[0] * x + right[2] * z;
        seen[i + 1] = up[0] * x + up[1] * y + up[2] * z;
        seen[i + 2] = forward[0] * x + forward[1] * y + forward[2] * z;
        const size = focus / Math.max(EYE_DISTANCE + seen[i + 2], 0.5);
        flat[i] = width / 2 + seen[i] * size;
        flat[i + 1] = height / 2 - seen[i + 1] * size;
      }
      return { seen, flat };
    },
    /** The origin and direction of the ray through a pixel. @type {(x: number, y: number) => number[][]} */
    ray: (x, y) => [
      forward.map((part) => -EYE_DISTANCE * reach * part),
      forward.map((part, i) => part + (right[i] * (x - width / 2) + up[i] * (height / 2 - y)) / focus),
    ],
  };
}
