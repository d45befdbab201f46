"""The main job with the capabilities that real editors announce (clients/), and with none at all."""

import json
from pathlib import Path

from tests.harness.package_case import DANGLING, MECHANICS, TUNING, PackageCase, pick

CLIENTS = {path.stem: json.loads(path.read_text()) for path in Path(__file__).with_name("clients").glob("*.json")}


def announced(capabilities, path):
    for name in path.split("."):
        capabilities = (capabilities or {}).get(name)
    return capabilities or ()


class Clients(PackageCase):
    def each_client(self, check, **more):
        self.assertTrue(CLIENTS)
        for name, capabilities in {**CLIENTS, **more}.items():
            with self.subTest(name):
                check(self.start(capabilities=capabilities), capabilities)

    def test_a_missing_value_is_created(self):
        def check(client, capabilities):
            self.assertEqual(client.codes(), [DANGLING])
            edit = pick(client.actions(MECHANICS, "dash.cost"), "create missing value")
            is_versioned = announced(capabilities, "workspace.workspaceEdit.documentChanges")
            self.assertEqual(list(edit), ["documentChanges" if is_versioned else "changes"])
            client.apply(edit)
            self.assertEqual(client.codes(), [])

        self.say("A dash costs `dash.cost`.")
        self.each_client(check)

    def test_a_client_is_sent_only_what_it_supports(self):
        needs = {
            "window/workDoneProgress/create": "window.workDoneProgress",
            "$/progress": "window.workDoneProgress",
            "workspace/configuration": "workspace.configuration",
            "client/registerCapability": "workspace.didChangeConfiguration.dynamicRegistration",
            "workspace/inlayHint/refresh": "workspace.inlayHint.refreshSupport",
            "workspace/semanticTokens/refresh": "workspace.semanticTokens.refreshSupport",
        }

        def check(client, capabilities):
            client.replace(TUNING, "0.15", "0.01")
            client.send({"id": "hover", "method": "textDocument/hover", "params": client.at(MECHANICS, "dash.speed")})
            while "method" in (message := client.receive()):
                if message["method"] != "textDocument/publishDiagnostics":
                    self.assertTrue(announced(capabilities, needs[message["method"]]), message["method"])
            has_markdown = "markdown" in announced(capabilities, "textDocument.hover.contentFormat")
            self.assertEqual(message["result"]["contents"]["kind"], "markdown" if has_markdown else "plaintext")
            has_related = bool(announced(capabilities, "textDocument.publishDiagnostics.relatedInformation"))
            self.assertEqual({"relatedInformation" in d for _, d in client.diagnostics()}, {has_related})

        self.each_client(check, bare={})

    def test_a_hover_comes_in_the_format_that_the_client_lists_first(self):
        for formats in (["plaintext", "markdown"], ["markdown", "plaintext"]):
            client = self.start(capabilities={"textDocument": {"hover": {"contentFormat": formats}}})
            hover = client.request("textDocument/hover", client.at(MECHANICS, "dash.speed"))
            self.assertEqual(hover["contents"]["kind"], formats[0])

    def test_no_symbol_has_a_blank_name(self):
        self.write(TUNING, '{"values": {" .a": 1, "": 2, " ": 3, ".b": 4}, "rules": {" ": "1 < 2"}}')
        client = self.start(capabilities=CLIENTS["vscode-1.114"])
        groups = client.request("textDocument/documentSymbol", {"textDocument": {"uri": client.uri(TUNING)}})
        self.assertEqual([group["name"] for group in groups], [" .a", ".b"])

    def test_a_client_without_code_action_literals_gets_commands(self):
        self.say("A dash costs `dash.cost`.")
        client = self.start(capabilities={"workspace": {"applyEdit": True}})
        command = client.actions(MECHANICS, "dash.cost")[0]
        client.send({"id": "run", "method": "workspace/executeCommand", "params": command})
        request = client.receive()
        self.assertEqual(request["method"], "workspace/applyEdit")
        client.apply(request["params"]["edit"])
        self.assertEqual(client.codes(), [])
