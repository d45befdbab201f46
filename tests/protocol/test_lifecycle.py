"""The conversation itself: its start and end, cancellation, settings and progress."""

import json
import signal
import subprocess
import time

from tests.harness.lsp_client import CAPABILITIES, frame
from tests.harness.package_case import DANGLING, MECHANICS, SERVER, PackageCase

PATIENCE = 30


class Lifecycle(PackageCase):
    def converse(self, *messages, arguments=()):
        """Send everything at once and close the input. Gives the exit code and the replies."""
        wire = b"".join(map(frame, messages))
        run = subprocess.run([*SERVER, *arguments], input=wire, capture_output=True, timeout=PATIENCE)
        return run.returncode, [json.loads(part.split(b"\r\n\r\n")[1]) for part in run.stdout.split(b"Content-")[1:]]

    def test_only_one_initialize_opens_the_conversation(self):
        initialize = {"method": "initialize", "params": {"capabilities": {}}}
        code, replies = self.converse(
            {"id": 1, "method": "textDocument/hover", "params": {}},
            {"id": 2, "method": "initialize", "params": 7},
            {"id": 3, **initialize},
            {"id": 4, **initialize},
            {"method": "exit"},
        )
        self.assertEqual([reply.get("error", {}).get("code") for reply in replies], [-32002, -32602, None, -32600])
        self.assertEqual(replies[2]["result"]["serverInfo"]["name"], "opengdd-lsp")
        self.assertEqual(code, 1)

    def test_errors_then_shutdown_then_exit(self):
        client = self.start()
        self.assertEqual(client.call("no/suchMethod", {})["error"]["code"], -32601)
        self.assertEqual(client.call("textDocument/hover", {"position": "here"})["error"]["code"], -32602)
        self.assertIsNone(client.request("shutdown", None))
        self.assertEqual(client.call("textDocument/hover", client.at(MECHANICS, "dash.speed"))["error"]["code"], -32600)
        client.notify("exit", None)
        self.assertEqual(client.process.wait(PATIENCE), 0)

    def test_a_cancelled_request_gets_one_reply(self):
        client = self.start()
        hover = {"method": "textDocument/hover", "params": client.at(MECHANICS, "dash.speed")}
        client.settle()
        cancel = {"method": "$/cancelRequest", "params": {"id": "late"}}
        client.write(frame({"id": "late", **hover}) + frame(cancel) + frame({"id": "kept", **hover}))
        cancelled, kept = client.receive(), client.receive()
        self.assertEqual((cancelled["id"], cancelled["error"]["code"]), ("late", -32800))
        self.assertIn("12", kept["result"]["contents"]["value"])
        client.send(cancel)
        self.assertIn("12", client.hover(MECHANICS, "dash.speed"))

    def test_closed_input_ends_the_server(self):
        self.assertEqual(self.converse(), (1, []))

    def test_closed_output_ends_the_server(self):
        client = self.start()
        client.settle()
        client.process.stdout.close()
        client.send({"id": 99, "method": "no/suchMethod"})
        self.assertEqual(client.process.wait(PATIENCE), 1)

    def test_a_signal_ends_the_server(self):
        client = self.start()
        client.settle()
        client.process.send_signal(signal.SIGTERM)
        self.assertEqual(client.process.wait(PATIENCE), 1)

    def test_a_dead_editor_ends_the_server(self):
        with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as editor:
            clients = [self.start(processId=editor.pid), self.start(arguments=[f"--clientProcessId={editor.pid}"])]
            for client in clients:
                client.settle()
        self.assertEqual([client.process.wait(PATIENCE) for client in clients], [1, 1])

    def test_the_log_holds_no_text_of_a_document(self):
        log = self.scratch / "server.log"
        client = self.start(arguments=["--log-file", str(log), "--log-level", "trace"])
        client.replace(MECHANICS, "A landing", "A surprise ending")
        client.settle()
        self.assertIn("textDocument/didChange", log.read_text())
        self.assertNotIn("surprise", log.read_text())

    def test_settings_apply_at_once(self):
        client = self.start(initializationOptions={"disabledAdvice": ["ADVICE_DUPLICATE_KEY"], "reviewHints": "yes"})
        client.replace("tuning.json", '"gap.width": 1', '"gap.width": 5, "gap.width": 1')
        self.assertNotIn("ADVICE_DUPLICATE_KEY", client.codes(4))
        client.notify("workspace/didChangeConfiguration", {"settings": {"opengdd": {"disabledAdvice": []}}})
        self.assertIn("ADVICE_DUPLICATE_KEY", client.codes(4))

    def test_only_changed_diagnostics_are_sent_and_before_the_next_reply(self):
        self.write("06-extra.md", "`no.key`\n")
        client = self.start()
        client.settle()
        client.replace(MECHANICS, "`dash.duration`", "`dash.duration` or `no.time`")
        client.send({"id": "next", "method": "no/suchMethod"})
        published = client.receive()["params"]
        self.assertEqual((published["uri"], published["version"]), (client.uri(MECHANICS), 2))
        self.assertEqual([diagnostic["code"] for diagnostic in published["diagnostics"]], [DANGLING])
        self.assertEqual(client.receive()["id"], "next")

    def test_a_slow_load_reports_progress(self):
        client = self.start(capabilities={**CAPABILITIES, "window": {"workDoneProgress": True}})
        client.settle()
        # The load is held up, on a machine of any speed, by more diagnostics than an unread pipe takes.
        self.write("99-broken.md", "`no.key`\n\n" * 1000, self.package("large"))
        added = [{"uri": (self.scratch / "large").as_uri(), "name": "large"}]
        client.notify("workspace/didChangeWorkspaceFolders", {"event": {"added": added, "removed": []}})
        time.sleep(1.5)
        steps = []
        while "end" not in steps:
            message = client.receive()
            if message["method"] != "textDocument/publishDiagnostics":
                steps.append(message["params"].get("value", {}).get("kind", message["method"]))
        self.assertEqual(steps, ["window/workDoneProgress/create", "begin", "end"])
