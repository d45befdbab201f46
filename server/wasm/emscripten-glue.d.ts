/** The script that Emscripten writes beside the module. scripts/build bundles it in under this name. */
declare module "emscripten-glue" {
  export default function createInstance(options: {
    instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): void;
  }): Promise<unknown>;
}
