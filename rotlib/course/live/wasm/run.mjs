// Run one Python script in Pyodide. `run_in_pyodide`, in tools.py, describes the job.
import { join } from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";

const job = JSON.parse(process.argv[2]);
const { loadPyodide } = await import(pathToFileURL(join(job.pyodide, "pyodide.mjs")).href);
const pyodide = await loadPyodide({ env: { PYTHONDONTWRITEBYTECODE: "1", PYTHONHASHSEED: "0" } });
for (const [name, folder] of Object.entries(job.mounts)) {
  pyodide.mountNodeFS(`/mnt/${name}`, folder);
}
try {
  pyodide.runPython(`
    import sys
    sys.path.append("/mnt/script")
    __import__("${job.script.replace(/\.py$/, "")}").main()
  `);
} catch (error) {
  console.error(/** @type {Error} */ (error).message);
  process.exitCode = 1;
}
