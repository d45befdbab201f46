"""A client of the Model Context Protocol, which holds each result to its tool's output schema."""

import json
import queue
import subprocess
import threading

CURRENT, HANDSHAKE = "2026-07-28", "2025-11-25"
PATIENCE = 120
TYPES = {"object": [dict], "array": [list], "string": [str], "boolean": [bool], "null": [type(None)]}
TYPES |= {"integer": [int], "number": [int, float]}


def meta_for(revision):
    return {"io.modelcontextprotocol/protocolVersion": revision, "io.modelcontextprotocol/clientCapabilities": {}}


def fits(value, schema):
    """For the keywords that the server's schemas use. Stricter than JSON Schema: each member must be described."""
    if schema is True:
        return True
    if "anyOf" in schema:
        return any(fits(value, each) for each in schema["anyOf"])
    if type(value) not in TYPES[schema["type"]] or value not in schema.get("enum", [value]):
        return False
    if isinstance(value, list):
        return all(map(fits, value, schema.get("prefixItems") or [schema.get("items", True)] * len(value)))
    if not isinstance(value, dict):
        return True
    parts = {name: schema.get("properties", {}).get(name, schema.get("additionalProperties", False)) for name in value}
    is_whole = set(schema.get("required", [])) <= set(value)
    return is_whole and all(part is not False and fits(value[name], part) for name, part in parts.items())


class RefusedError(Exception):
    """A tool's result that is marked as an error."""


class McpClient:
    def __init__(self, command, revision=CURRENT):
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.revision, self.last_id, self.schemas = revision, 0, {}
        self.lines = queue.Queue()
        self.reader = threading.Thread(target=self.read, daemon=True)
        self.reader.start()
        if revision == HANDSHAKE:
            hello = {"protocolVersion": revision, "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
            self.introduction = self.request("initialize", hello)["result"]
            self.send({"method": "notifications/initialized"})

    def read(self):
        for line in self.process.stdout:
            self.lines.put(line)

    def close(self):
        self.process.stdin.close()
        try:
            return self.process.wait(PATIENCE)
        finally:
            self.process.kill()
            self.reader.join()
            self.process.stdout.close()

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send(self, *messages):
        self.write("".join(json.dumps({"jsonrpc": "2.0", **message}) + "\n" for message in messages).encode())

    def receive(self):
        return json.loads(self.lines.get(timeout=PATIENCE))

    def message(self, method, params=None):
        self.last_id += 1
        meta = {"_meta": meta_for(CURRENT)} if self.revision == CURRENT else {}
        return {"id": self.last_id, "method": method, "params": {**meta, **(params or {})}}

    def request(self, method, params=None):
        """The whole reply, which must be the next message."""
        self.send(self.message(method, params))
        reply = self.receive()
        assert reply["id"] == self.last_id, reply
        return reply

    def tools(self):
        return {tool["name"]: tool for tool in self.request("tools/list")["result"]["tools"]}

    def call(self, tool, /, **arguments):
        """The structured result."""
        result = self.request("tools/call", {"name": tool, "arguments": arguments})["result"]
        text = result["content"][0]["text"]
        if result["isError"]:
            raise RefusedError(text)
        assert json.loads(text) == result["structuredContent"]
        self.schemas = self.schemas or self.tools()
        assert fits(arguments, self.schemas[tool]["inputSchema"]), arguments
        assert fits(result["structuredContent"], self.schemas[tool]["outputSchema"]), text
        return result["structuredContent"]

    def pages(self, tool, /, **arguments):
        pages = [self.call(tool, **arguments)]
        while "nextOffset" in pages[-1].get("cut", {}):
            pages.append(self.call(tool, **arguments, offset=pages[-1]["cut"]["nextOffset"]))
        return pages
