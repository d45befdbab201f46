"""Whatever an editor sends, it gets a clear error or is passed over, and the next request is answered."""

from tests.harness.lsp_client import frame
from tests.harness.package_case import DANGLING, MECHANICS, PackageCase

METHODS = [
    "textDocument/codeAction",
    "textDocument/colorPresentation",
    "textDocument/completion",
    "textDocument/definition",
    "textDocument/didChange",
    "textDocument/didClose",
    "textDocument/didOpen",
    "textDocument/didSave",
    "textDocument/documentColor",
    "textDocument/documentHighlight",
    "textDocument/documentSymbol",
    "textDocument/hover",
    "textDocument/inlayHint",
    "textDocument/prepareRename",
    "textDocument/references",
    "textDocument/rename",
    "textDocument/semanticTokens/full",
    "workspace/didChangeConfiguration",
    "workspace/didChangeWatchedFiles",
    "workspace/didChangeWorkspaceFolders",
    "workspace/didRenameFiles",
    "workspace/executeCommand",
    "workspace/symbol",
    "workspace/willRenameFiles",
    "opengdd/drafts",
    "opengdd/packages",
    "$/cancelRequest",
]


class OddMessages(PackageCase):
    def setUp(self):
        super().setUp()
        self.client = self.start()
        self.client.open(MECHANICS)
        self.client.settle()

    def tearDown(self):
        if self.client.process.poll() is None or not self.client.process.stdin.closed:
            self.assertIn("12", self.client.hover(MECHANICS, "dash.speed"))

    def test_each_malformed_message_gets_an_error(self):
        wires = {frame(body): -32700 for body in (b"{not json", b"", b"\xff\xfe", b"[" * 200_000)}
        wires |= {frame(body): -32600 for body in (b"[]", b"7", b'{"id":true}')}
        wires[b"Content-Length: soon\r\n\r\n"] = -32700
        for wire, code in wires.items():
            self.client.write(wire)
            self.assertEqual(self.client.receive()["error"]["code"], code, wire[:40])

    def test_malformed_params_are_never_an_internal_error(self):
        document = {"uri": self.client.uri("tuning.json")}
        fields = [
            "position",
            "range",
            "context",
            "newName",
            "contentChanges",
            "changes",
            "event",
            "files",
            "query",
            "arguments",
            "settings",
            "id",
        ]
        shapes = [None, 7, [], {}, {"textDocument": {"uri": 7}}]
        shapes += [{"textDocument": document, **dict.fromkeys(fields, odd)} for odd in (None, -1, "x", [None], {})]
        for method in METHODS:
            for params in shapes:
                self.client.notify(method, params)
                reply = self.client.call(method, params)
                self.assertNotEqual(reply.get("error", {}).get("code"), -32603, (method, params))

    def test_positions_outside_the_text_move_to_its_ends(self):
        far, before = {"line": 2**31 - 1, "character": 1e30}, {"line": -1, "character": -1}
        self.client.change(MECHANICS, {"range": {"start": far, "end": far}, "text": "\n`no.end`"})
        self.client.change(MECHANICS, {"range": {"start": before, "end": before}, "text": "`no.start` "})
        last_line = self.client.text(MECHANICS).count("\n") + 1
        self.assertEqual([d["range"]["start"]["line"] for _, d in self.client.diagnostics()], [0, last_line])
        self.client.close(MECHANICS)
        for method in METHODS:
            params = {"textDocument": {"uri": self.client.uri(MECHANICS)}, "position": far, "newName": "a.b"}
            reply = self.client.call(method, {**params, "range": {"start": far, "end": before}})
            self.assertNotEqual(reply.get("error", {}).get("code"), -32603, method)

    def test_an_edit_that_is_not_unicode_keeps_the_columns(self):
        start = {"line": 1, "character": 0}
        document = {"uri": self.client.uri(MECHANICS), "version": 2}
        change = {"range": {"start": start, "end": start}, "text": "SIXTHS ¤ `no.key`"}
        wire = frame(
            {"method": "textDocument/didChange", "params": {"textDocument": document, "contentChanges": [change]}}
        )
        self.client.write(wire.replace(b"SIXTHS", rb"\ud83d").replace("¤".encode(), b"\xff\xe9"))
        [(_, diagnostic)] = self.client.diagnostics()
        self.assertEqual(diagnostic["range"]["start"], {"line": 1, "character": 6})

    def test_a_change_without_a_range_replaces_the_text(self):
        self.client.change(MECHANICS, {"text": "`no.key`"})
        self.assertEqual(self.client.codes(), [DANGLING])
        self.client.close(MECHANICS)

    def test_odd_uris_are_harmless(self):
        root = self.root.as_uri()
        for uri in ("", "untitled:1", "git:/hop/tuning.json", "file://", "file:///", root, root + "/..", root + "/%00"):
            document = {"uri": uri, "languageId": "json", "version": 1, "text": "{"}
            self.client.notify("textDocument/didOpen", {"textDocument": document})
            self.client.notify("workspace/didChangeWatchedFiles", {"changes": [{"uri": uri, "type": 2}]})
            self.assertEqual(self.client.codes(), [], uri)
            self.client.notify("textDocument/didClose", {"textDocument": document})

    def flood(self):
        """Ask for far more than a pipe holds, without reading."""
        hover = {"method": "textDocument/hover", "params": self.client.at(MECHANICS, "dash.speed")}
        self.client.write(b"".join(frame({"id": f"flood-{n}", **hover}) for n in range(1000)))

    def test_a_client_that_stops_reading_loses_nothing(self):
        self.flood()
        self.assertEqual([self.client.receive()["id"] for _ in range(1000)], [f"flood-{n}" for n in range(1000)])

    def test_a_client_that_stops_reading_and_leaves_ends_the_server(self):
        self.flood()
        self.client.process.stdin.close()
        self.assertEqual(self.client.process.wait(60), 1)
