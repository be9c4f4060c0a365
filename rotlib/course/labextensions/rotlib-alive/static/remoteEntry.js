// JupyterLab loads an extension as a webpack container. That is just `init` and `get`, so it is
// written by hand here, and the rest are ordinary modules.
(() => {
  const here = /** @type {HTMLScriptElement} */ (document.currentScript).src;
  /** @type {any} JupyterLab's own packages, by name and then by version. */
  let scope;
  /** @param {string} name */
  const shared = async (name) => (await Object.values(scope[name])[0].get())();

  const containers = (/** @type {any} */ (window)._JUPYTERLAB ??= {});
  containers["rotlib-alive"] = {
    /** @param {any} given */
    init(given) {
      scope = given;
    },
    async get() {
      const { createPlugin } = await import(new URL("plugin.js", here).href);
      const plugin = await createPlugin(shared);
      return () => ({ __esModule: true, default: plugin });
    },
  };
})();
