/**
 * anywidget gives a widget's code two seconds to load. On a busy machine that can pass, and it then
 * drops every message from the kernel, for good. If it has, hand them to ipywidgets directly, and
 * ask for what was missed.
 * @param {any} manager ipywidgets' own, where the front end has one
 * @param {string} id
 */
export async function keepHearing(manager, id) {
  const model = await manager?.get_model?.(id);
  try {
    await model?._handle_comm_msg?.({ content: { data: { method: "nothing" } } });
  } catch {
    const plainModel = Object.getPrototypeOf(Object.getPrototypeOf(model));
    model.comm.on_msg(plainModel._handle_comm_msg.bind(model));
    model.comm.send({ method: "request_state" }, {});
  }
}
