import createInstance from "emscripten-glue";
import type { Instance } from "./module";

export async function instantiate(module: WebAssembly.Module): Promise<Instance> {
  return (await createInstance({
    instantiateWasm: (imports, receive) => receive(new WebAssembly.Instance(module, imports)),
  })) as Instance;
}
