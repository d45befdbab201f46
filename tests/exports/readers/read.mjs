// Prints each leaf of an export, in the form that test_records.py describes.
import values, { COLLECTIONS, PALETTES } from "./tuning.mjs";

const hex = (text) => Buffer.from(text).toString("hex");

function show(path, value) {
  if (typeof value === "object") {
    for (const [key, part] of Object.entries(value ?? {})) show(`${path}/${hex(key)}`, part);
  } else if (typeof value === "number") {
    console.log(`leaf ${path} number ${new BigInt64Array(Float64Array.of(value).buffer)[0]}`);
  } else {
    console.log(`leaf ${path} ${typeof value} ${hex(String(value))}`);
  }
}

show("", { values, collections: COLLECTIONS, palettes: PALETTES });
